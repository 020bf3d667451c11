package dev.penstock.monitor.run;

import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One run of a workflow.
 *
 * @param parameters those that its caller gave, with secrets masked
 * @param error the first thing that went wrong
 * @param totals over its tasks
 */
public record Run(
        long id,
        String folder,
        String workflow,
        Trigger trigger,
        String user,
        Map<String, String> parameters,
        @Nullable Long recovers,
        Status status,
        Instant started,
        @Nullable Instant ended,
        @Nullable String error,
        Totals totals) {
    Run with(Status status, @Nullable Instant ended, @Nullable String error, Totals totals) {
        return new Run(
                id, folder, workflow, trigger, user, parameters, recovers, status, started, ended, error, totals);
    }
}
