package dev.penstock.service.commit;

import dev.penstock.connectors.file.FileAccess;
import dev.penstock.model.Records;
import dev.penstock.service.state.SavedStore;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A commit that has been decided on, as it lies on disk until every database and file has it.
 *
 * @param work the run and task that it belongs to
 * @param shares the databases in the order in which they commit. Once the first has, all must
 * @param files what {@link FileAccess#journal} gave
 * @param database the first with a record of the saved values
 */
record Pending(
        String token,
        long runId,
        String work,
        List<Share> shares,
        @Nullable String files,
        Map<String, String> values,
        List<SavedStore.Change> rewinds,
        @Nullable String database,
        Commit.Result result) {
    /**
     * One database's part.
     *
     * @param key of its commit record; null if it has none, and then only {@code stage} tells how far it is
     * @param before the token in its record when the run began
     * @param rows null if they are in no outbox
     */
    record Share(
            String connection,
            String identity,
            @Nullable String key,
            String before,
            Stage stage,
            Outbox.@Nullable Manifest rows) {}

    enum Stage {
        WAITING,
        COMMITTING,
        COMMITTED
    }

    Pending with(int share, Stage stage) {
        List<Share> changed = new ArrayList<>(shares);
        changed.set(share, Records.with(shares.get(share), "stage", stage));
        return new Pending(token, runId, work, changed, files, values, rewinds, database, result);
    }

    /** The token of a database that has so many of its transactions, but not the last. */
    String tokenAfter(long transactions) {
        return token + "+" + transactions;
    }
}
