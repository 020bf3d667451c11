package dev.penstock.service.reject;

import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The rejects of one committed session run, and what has become of them.
 *
 * @param task its path in the run
 * @param owner under which the session's values are saved
 * @param parameters the values that the run had
 * @param corrections by the number of a row: its changed values
 * @param replayed by the number of a row: the run that loaded it
 */
public record RejectSet(
        String task,
        String folder,
        String session,
        String owner,
        boolean asPowerCenter,
        Map<String, @Nullable String> parameters,
        Map<Long, Rejects.Correction> corrections,
        Map<Long, Long> replayed) {
    static Path file(Path rows) {
        return rows.resolveSibling(rows.getFileName() + ".set");
    }
}
