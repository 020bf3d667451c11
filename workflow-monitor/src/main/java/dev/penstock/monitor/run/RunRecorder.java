package dev.penstock.monitor.run;

import dev.penstock.monitor.log.Log;
import dev.penstock.monitor.log.LogWriter;
import dev.penstock.repository.Home;
import dev.penstock.repository.HomeLocks;
import dev.penstock.repository.secret.ConnectionSecrets;
import dev.penstock.repository.secret.Secrets;
import dev.penstock.repository.store.Counters;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes down one run as it goes. For any thread. */
public final class RunRecorder {
    final Home home;
    private final History history;
    private final Consumer<Run> listener;
    private final HomeLocks.Held alive;
    private final LogWriter writer;
    private final List<TaskRecorder> tasks = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Run> ended = new CompletableFuture<>();
    private final Run begun;

    public RunRecorder(Home home, History history, RunStart start, Consumer<Run> listener) {
        this.home = home;
        this.history = history;
        this.listener = listener;
        Map<String, String> shown = new TreeMap<>();
        start.parameters().forEach((name, value) -> {
            if (ConnectionSecrets.isSecret(name)) {
                home.secrets().hide(value);
            }
            shown.put(
                    name,
                    ConnectionSecrets.isSecret(name)
                            ? Secrets.MASK
                            : home.secrets().mask(value));
        });
        long id = home.database().durably(sql -> Counters.take(sql, "run", 1)) + 1;
        begun = new Run(
                id,
                start.folder(),
                start.workflow(),
                start.trigger(),
                start.user(),
                shown,
                start.recovers(),
                Status.RUNNING,
                now(),
                null,
                null,
                Totals.NONE);
        writer = new LogWriter(RunFiles.log(home, id), home.secrets());
        alive = home.tryLock(History.lockOf(id)).orElseThrow();
        history.add(this);
        listener.accept(begun);
    }

    static Instant now() {
        return Instant.now().truncatedTo(ChronoUnit.MILLIS);
    }

    public long id() {
        return begun.id();
    }

    public Log log() {
        return new Log(writer, "");
    }

    /** Records that a task starts. One that is skipped is started, and finished as SKIPPED. */
    public TaskRecorder task(String name, String kind, @Nullable String session, @Nullable String mapping) {
        TaskRecorder task;
        synchronized (this) {
            TaskRun started = new TaskRun(
                    id(),
                    tasks.size() + 1,
                    begun.folder(),
                    begun.workflow(),
                    name,
                    kind,
                    session,
                    mapping,
                    Status.RUNNING,
                    now(),
                    null,
                    null,
                    Totals.NONE,
                    List.of(),
                    Map.of());
            home.database().run(sql -> RunTables.insert(sql, started));
            task = new TaskRecorder(this, started, new Log(writer, name));
            tasks.add(task);
        }
        changed();
        return task;
    }

    void changed() {
        listener.accept(snapshot());
    }

    /** With the counts of this moment. */
    public Run snapshot() {
        return ended.isDone() ? ended.join() : begun.with(Status.RUNNING, null, null, History.totals(tasks()));
    }

    public List<TaskRun> tasks() {
        return tasks.stream().map(TaskRecorder::snapshot).toList();
    }

    /** Completes when the run has ended and is in the history. */
    public CompletableFuture<Run> ended() {
        return ended.copy();
    }

    /** A task that is still going ends with the same status. */
    public Run finish(Status status, @Nullable String error) {
        if (ended.isDone()) {
            return ended.join();
        }
        Run run = begun.with(status, now(), mask(error), History.totals(tasks()));
        try {
            tasks.forEach(task -> task.finish(status, error));
            writer.close();
            home.database().run(sql -> RunTables.update(sql, run));
        } finally {
            history.remove(this);
            alive.close();
            ended.complete(run);
        }
        listener.accept(run);
        return run;
    }

    @Nullable
    String mask(@Nullable String text) {
        return text == null ? null : home.secrets().mask(text);
    }
}
