package dev.penstock.service.commit;

import dev.penstock.connectors.jdbc.Database;
import dev.penstock.connectors.jdbc.SqlClient;
import dev.penstock.service.run.TaskContext;
import dev.penstock.service.state.ServiceHome;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the SQL of a task from being committed twice. Its transaction also changes the task's row in PENSTOCK_COMMITS, where
 * a retry or a recovery finds that it has.
 */
public final class SqlRecord {
    private final @Nullable CommitRecord record;
    private final String token;

    /**
     * Call it before the task's transaction opens.
     *
     * @param owner names the task among all workflows
     * @param path tells it from the other tasks and turns of its run
     */
    public SqlRecord(Database database, String owner, String path, TaskContext task) {
        token = UUID.nameUUIDFromBytes((task.run().first().token() + "/" + path).getBytes(StandardCharsets.UTF_8))
                .toString();
        record = CommitRecord.open(database, ServiceHome.fileName(owner));
    }

    /** The values that the SQL gave when it committed; null if it has not. */
    public @Nullable List<@Nullable String> committed(int values) {
        if (record == null || !record.token().equals(token)) {
            return null;
        }
        List<@Nullable String> found = new ArrayList<>();
        IntStream.range(0, values).forEach(index -> found.add(record.values().get(Integer.toString(index))));
        return found;
    }

    /** The last statement before the commit. */
    public void write(SqlClient client, List<@Nullable String> values) throws SQLException {
        if (record != null) {
            Map<String, String> byIndex = new TreeMap<>();
            IntStream.range(0, values.size())
                    .forEach(index -> byIndex.compute(Integer.toString(index), (key, none) -> values.get(index)));
            record.overwrite(client, token, byIndex);
        }
    }
}
