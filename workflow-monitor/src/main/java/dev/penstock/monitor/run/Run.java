package dev.penstock.monitor.run;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One run of a workflow.
 *
 * @param instance runs under different instance names share neither saved values nor recovery
 * @param trigger how it was started: user, command, schedule and the like
 * @param parameters those that its starter gave, with secrets masked
 * @param recovers the run whose work this one completes
 * @param error the first thing that went wrong
 * @param totals over its tasks
 */
public record Run(
        long id,
        String folder,
        String workflow,
        @Nullable String instance,
        String startedBy,
        String trigger,
        Map<String, String> parameters,
        boolean dryRun,
        @Nullable Long recovers,
        Status status,
        Instant started,
        @Nullable Instant ended,
        @Nullable String error,
        Totals totals) {
    /** So far, if it has not ended. */
    public Duration duration(Instant now) {
        return Duration.between(started, Objects.requireNonNullElse(ended, now));
    }

    Run interrupted(Instant lastSign, String why, Totals counted) {
        return new Run(
                id,
                folder,
                workflow,
                instance,
                startedBy,
                trigger,
                parameters,
                dryRun,
                recovers,
                Status.INTERRUPTED,
                started,
                lastSign,
                why,
                counted);
    }
}
