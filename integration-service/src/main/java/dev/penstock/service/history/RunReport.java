package dev.penstock.service.history;

import dev.penstock.monitor.run.Status;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One run of a workflow, at one moment.
 *
 * @param recovers the interrupted or failed run that this one goes on from
 * @param refused it failed for a mistake in the call or a definition, found before that task moved a row
 */
public record RunReport(
        long id,
        String folder,
        String workflow,
        @Nullable String instance,
        Status status,
        Instant started,
        @Nullable Instant ended,
        String startedBy,
        String trigger,
        Map<String, String> parameters,
        boolean dryRun,
        @Nullable Long recovers,
        @Nullable String error,
        boolean refused,
        List<TaskReport> tasks) {
    public List<TaskReport> sessions() {
        return tasks.stream().filter(TaskReport::isSession).toList();
    }

    /** This run as it stands once its process has died. */
    public RunReport interrupted(List<TaskReport> lastKnown) {
        return new RunReport(
                id,
                folder,
                workflow,
                instance,
                Status.INTERRUPTED,
                started,
                null,
                startedBy,
                trigger,
                parameters,
                dryRun,
                recovers,
                "Its process ended while it ran",
                false,
                lastKnown.stream()
                        .map(task -> task.status().isActive() ? task.with(Status.INTERRUPTED, null, List.of()) : task)
                        .toList());
    }
}
