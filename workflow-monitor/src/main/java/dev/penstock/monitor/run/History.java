package dev.penstock.monitor.run;

import dev.penstock.monitor.log.LogReader;
import dev.penstock.repository.Home;
import dev.penstock.repository.HomeLocks;
import dev.penstock.repository.Keys;
import dev.penstock.repository.Missing;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The runs of a home, past and present. Those of this process have their live counts. */
public final class History {
    private static final String DIED = "The process ended while this was running. Start the workflow again to recover.";

    private final Home home;
    private final Consumer<Run> listener;
    private final Map<Long, RunRecorder> live = new ConcurrentHashMap<>();

    public History(Home home, Consumer<Run> listener) {
        this.home = home;
        this.listener = listener;
    }

    static String lockOf(long runId) {
        return "run " + runId;
    }

    static Totals totals(List<TaskRun> tasks) {
        return tasks.stream().map(TaskRun::totals).reduce(Totals.NONE, Totals::plus);
    }

    void add(RunRecorder recorder) {
        home.database().run(sql -> RunTables.insert(sql, recorder.snapshot()));
        live.put(recorder.id(), recorder);
    }

    void remove(RunRecorder recorder) {
        live.remove(recorder.id());
    }

    /** The runs that this process is running. */
    public Collection<RunRecorder> live() {
        return List.copyOf(live.values());
    }

    public Optional<RunRecorder> live(long id) {
        return Optional.ofNullable(live.get(id));
    }

    /** @throws Missing if there is none */
    public Run run(long id) {
        return live(id).map(RunRecorder::snapshot).orElseGet(() -> current(stored(id)));
    }

    private Run stored(long id) {
        return home
                .database()
                .call(sql -> sql.records("SELECT body FROM workflow_run WHERE id = ?", Run.class, id))
                .stream()
                .findFirst()
                .orElseThrow(() -> new Missing("run " + id));
    }

    public Optional<Run> last(String folder, String workflow) {
        return runs(RunFilter.of(folder, workflow, 1)).stream().findFirst();
    }

    /** In the order of their starts. */
    public List<TaskRun> tasks(long runId) {
        return live(runId)
                .map(RunRecorder::tasks)
                .orElseGet(() -> home.database()
                        .call(sql -> sql.records(
                                "SELECT body FROM task_run WHERE run_id = ? ORDER BY task_number",
                                TaskRun.class,
                                runId)));
    }

    /** Newest first. */
    public List<Run> runs(RunFilter filter) {
        Where where =
                where(filter).and("id < ?", filter.before()).and("(ended_at IS NULL OR ended_at >= ?)", filter.from());
        // H2 reads an index in order only if the ordering names its leading columns.
        String leading = filter.folders() != null && filter.folders().size() == 1 && filter.workflow() != null
                ? "folder_key, workflow_key, "
                : filter.statuses().size() == 1 ? "status, " : "";
        return home
                .database()
                .call(sql -> where.records(sql, "workflow_run", leading + "id DESC", filter.limit(), Run.class))
                .stream()
                .map(this::current)
                .toList();
    }

    /** Newest first. */
    public List<TaskRun> taskRuns(RunFilter filter, @Nullable String name) {
        Where where = where(filter)
                .and("run_id < ?", filter.before())
                .and("started_at >= ?", filter.from())
                .and("name_key = ?", name == null ? null : Keys.of(name));
        return home
                .database()
                .call(sql -> where.records(sql, "task_run", "started_at DESC", filter.limit(), TaskRun.class))
                .stream()
                .map(task -> live(task.runId())
                        .map(run -> run.tasks().stream()
                                .filter(now -> now.number() == task.number())
                                .findFirst()
                                .orElse(task))
                        .orElse(task))
                .toList();
    }

    private static Where where(RunFilter filter) {
        Collection<String> folders = filter.folders();
        String workflow = filter.workflow();
        return new Where()
                .in(
                        "folder_key",
                        folders == null ? null : folders.stream().map(Keys::of).toList())
                .and("workflow_key = ?", workflow == null ? null : Keys.of(workflow))
                .in("status", filter.statuses().isEmpty() ? null : filter.statuses())
                .and("started_at < ?", filter.to());
    }

    /** Those that have runs, in lower case. */
    public List<String> folders() {
        return home.database()
                .call(sql -> sql.list("SELECT DISTINCT folder_key FROM workflow_run", row -> row.getString(1)));
    }

    /** Marks every run whose process has died. */
    public void settle() {
        runs(new RunFilter(null, null, List.of(Status.RUNNING), null, null, null, Integer.MAX_VALUE));
    }

    private Run current(Run stored) {
        if (stored.status() != Status.RUNNING) {
            return stored;
        }
        return live(stored.id()).map(RunRecorder::snapshot).orElseGet(() -> interruptIfDead(stored));
    }

    private synchronized Run interruptIfDead(Run running) {
        HomeLocks.Held free = home.tryLock(lockOf(running.id())).orElse(null);
        if (free == null) {
            return running;
        }
        try (free) {
            Run stored = stored(running.id());
            if (stored.status() != Status.RUNNING) {
                return stored;
            }
            List<TaskRun> tasks = tasks(stored.id());
            Instant lastSign =
                    new LogReader(RunFiles.log(home, stored.id())).lastTime().orElse(stored.started());
            Run dead = stored.with(Status.INTERRUPTED, lastSign, DIED, totals(tasks));
            home.database().run(sql -> {
                tasks.stream()
                        .filter(task -> task.status() == Status.RUNNING)
                        .map(task -> task.with(
                                Status.INTERRUPTED,
                                Collections.max(List.of(lastSign, task.started())),
                                DIED,
                                task.steps(),
                                task.details()))
                        .forEach(task -> RunTables.update(sql, task));
                RunTables.update(sql, dead);
            });
            listener.accept(dead);
            return dead;
        }
    }
}
