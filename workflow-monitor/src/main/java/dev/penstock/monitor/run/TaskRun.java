package dev.penstock.monitor.run;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One run of a task. A task that is tried again, or is in a loop, has several.
 *
 * @param number counts the task runs of a run, from 1
 * @param session FOLDER/NAME or NAME, if the task runs one; so too {@code mapping}
 * @param details what else the task has to tell, such as an exit code
 */
public record TaskRun(
        long runId,
        int number,
        String folder,
        String workflow,
        String name,
        String kind,
        @Nullable String session,
        @Nullable String mapping,
        Status status,
        Instant started,
        @Nullable Instant ended,
        @Nullable String error,
        Totals totals,
        List<StepCounts> steps,
        Map<String, String> details) {
    TaskRun with(
            Status status,
            @Nullable Instant ended,
            @Nullable String error,
            List<StepCounts> steps,
            Map<String, String> details) {
        return new TaskRun(
                runId,
                number,
                folder,
                workflow,
                name,
                kind,
                session,
                mapping,
                status,
                started,
                ended,
                error,
                Totals.of(steps),
                steps,
                details);
    }
}
