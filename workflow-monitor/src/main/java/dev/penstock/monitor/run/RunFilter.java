package dev.penstock.monitor.run;

import java.time.Instant;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which runs or task runs to list. A null or empty part leaves none out.
 *
 * @param folders null for all; empty for none
 * @param from with {@code to}, the span that a run must overlap, or that a task run must start in
 * @param before only runs with a lower id, for the next page
 */
public record RunFilter(
        @Nullable Collection<String> folders,
        @Nullable String workflow,
        List<Status> statuses,
        @Nullable Instant from,
        @Nullable Instant to,
        @Nullable Long before,
        int limit) {
    public static RunFilter of(String folder, String workflow, int limit) {
        return new RunFilter(List.of(folder), workflow, List.of(), null, null, null, limit);
    }
}
