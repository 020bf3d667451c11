package dev.penstock.monitor.run;

import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One run of a workflow.
 *
 * @param instance runs under different instance names share neither saved values nor recovery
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
                dryRun,
                recovers,
                Status.INTERRUPTED,
                started,
                lastSign,
                why,
                counted);
    }
}
