package dev.penstock.monitor;

import dev.penstock.monitor.log.LogReader;
import dev.penstock.monitor.reject.RejectFile;
import dev.penstock.monitor.run.History;
import dev.penstock.monitor.run.Run;
import dev.penstock.monitor.run.RunFiles;
import dev.penstock.monitor.run.RunRecorder;
import dev.penstock.monitor.run.RunStart;
import dev.penstock.repository.Home;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** Records runs, and tells of them as they go and afterwards. For any thread. */
public final class Monitor {
    private final Home home;
    private final History history;
    private final List<Consumer<Run>> listeners = new CopyOnWriteArrayList<>();

    public Monitor(Home home) {
        this.home = home;
        history = new History(home, this::tell);
    }

    public RunRecorder begin(RunStart start) {
        return new RunRecorder(home, history, start, this::tell);
    }

    public History history() {
        return history;
    }

    public LogReader log(long runId) {
        return new LogReader(RunFiles.log(home, runId));
    }

    public RejectFile rejects(long runId, int task) {
        return new RejectFile(RunFiles.rejects(home, runId, task));
    }

    /** The listener hears when a run or one of its tasks starts or ends. It is called on the run's thread. */
    public void listen(Consumer<Run> listener) {
        listeners.add(listener);
    }

    private void tell(Run run) {
        listeners.forEach(listener -> listener.accept(run));
    }
}
