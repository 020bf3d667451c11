package dev.penstock.service.history;

import dev.penstock.engine.flow.Count;
import dev.penstock.engine.flow.Tally;
import java.util.List;

/**
 * A session's rows over all its steps.
 *
 * @param rejected by a decision, such as DD_REJECT
 * @param errors row errors, whether they were routed to an error output or set aside
 */
public record RowTotals(long read, long inserted, long updated, long deleted, long rejected, long errors) {
    public static RowTotals of(List<Tally.Snapshot> steps) {
        return new RowTotals(
                sum(steps, Tally.Role.SOURCE, Count.IN),
                sum(steps, Tally.Role.TARGET, Count.INSERTED),
                sum(steps, Tally.Role.TARGET, Count.UPDATED),
                sum(steps, Tally.Role.TARGET, Count.DELETED),
                steps.stream().mapToLong(step -> step.get(Count.REJECTED)).sum(),
                steps.stream().mapToLong(step -> step.get(Count.FAILED)).sum());
    }

    public static long sum(List<Tally.Snapshot> steps, Tally.Role role, Count count) {
        return steps.stream()
                .filter(step -> step.role() == role)
                .mapToLong(step -> step.get(count))
                .sum();
    }

    public String describe() {
        return "read " + read + ", inserted " + inserted + ", updated " + updated + ", deleted " + deleted
                + ", rejected " + rejected + ", errors " + errors;
    }
}
