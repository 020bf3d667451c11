package dev.penstock.monitor.run;

import java.util.List;

/** The rows of a task or a run, and the bytes of its sources and targets. */
public record Totals(long read, long inserted, long updated, long deleted, long rejected, long errors, long bytes) {
    public static final Totals NONE = new Totals(0, 0, 0, 0, 0, 0, 0);

    public static Totals of(List<StepCounts> steps) {
        return steps.stream()
                .map(step -> new Totals(
                        step.role() == StepCounts.StepRole.SOURCE ? step.get("IN") : 0,
                        step.get("INSERTED"),
                        step.get("UPDATED"),
                        step.get("DELETED"),
                        step.get("REJECTED"),
                        step.get("FAILED"),
                        step.get("BYTES")))
                .reduce(NONE, Totals::plus);
    }

    public static Totals ofTasks(List<TaskRun> tasks) {
        return tasks.stream().map(TaskRun::totals).reduce(NONE, Totals::plus);
    }

    public Totals plus(Totals more) {
        return new Totals(
                read + more.read,
                inserted + more.inserted,
                updated + more.updated,
                deleted + more.deleted,
                rejected + more.rejected,
                errors + more.errors,
                bytes + more.bytes);
    }

    public long written() {
        return inserted + updated + deleted;
    }
}
