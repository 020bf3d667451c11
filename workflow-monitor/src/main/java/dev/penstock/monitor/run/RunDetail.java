package dev.penstock.monitor.run;

import java.util.List;

/** A run and its tasks. */
public record RunDetail(Run run, List<TaskRun> tasks) {
    /** For those who may see counts, but no data. */
    public RunDetail withoutRows() {
        return new RunDetail(run, tasks.stream().map(TaskRun::withoutRows).toList());
    }
}
