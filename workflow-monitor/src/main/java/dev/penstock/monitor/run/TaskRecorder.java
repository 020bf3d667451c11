package dev.penstock.monitor.run;

import dev.penstock.monitor.log.Log;
import dev.penstock.monitor.reject.Reject;
import dev.penstock.monitor.reject.RejectWriter;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Writes down one task of a run. For any thread. */
public final class TaskRecorder {
    private final RunRecorder run;
    private final TaskRun begun;
    private final Log log;
    private final RejectWriter rejects;
    private final Map<String, String> details = new ConcurrentHashMap<>();
    private volatile Supplier<List<StepCounts>> counts = List::of;
    private volatile @Nullable TaskRun ended;

    TaskRecorder(RunRecorder run, TaskRun begun, Log log) {
        this.run = run;
        this.begun = begun;
        this.log = log;
        rejects = new RejectWriter(RunFiles.rejects(run.home, begun.runId(), begun.number()));
    }

    public Log log() {
        return log;
    }

    /** The counts are asked for only when someone looks, and once at the end. */
    public void watch(Supplier<List<StepCounts>> liveCounts) {
        counts = liveCounts;
    }

    public void detail(String name, String text) {
        details.put(name, run.home.secrets().mask(text));
    }

    public void reject(Reject row) {
        rejects.add(row);
    }

    public TaskRun snapshot() {
        Supplier<List<StepCounts>> live = counts;
        TaskRun done = ended;
        return done != null ? done : begun.with(Status.RUNNING, null, null, live.get(), new TreeMap<>(details));
    }

    /** Only the first call counts. */
    public TaskRun finish(Status status, @Nullable String error) {
        TaskRun task;
        synchronized (this) {
            if (ended != null) {
                return ended;
            }
            task = begun.with(status, RunRecorder.now(), run.mask(error), counts.get(), new TreeMap<>(details));
            ended = task;
            counts = List::of;
        }
        rejects.close();
        run.home.database().run(sql -> RunTables.update(sql, task));
        run.changed();
        return task;
    }
}
