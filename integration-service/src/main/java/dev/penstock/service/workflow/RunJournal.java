package dev.penstock.service.workflow;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.penstock.expression.error.Failure;
import dev.penstock.monitor.run.Status;
import dev.penstock.repository.Folders;
import dev.penstock.service.history.TaskReport;
import dev.penstock.service.run.RunContext;
import dev.penstock.service.run.RunOptions;
import dev.penstock.service.state.JsonFiles;
import dev.penstock.service.state.Lease;
import dev.penstock.service.state.ServiceHome;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What a run has done so far, a synced line for each step, so that another process can go on from it. It is removed when
 * the run succeeds. Holding it is the right to run the workflow.
 */
public final class RunJournal implements AutoCloseable {
    private static final String KIND = "runs";

    private final @Nullable Path file;
    private final @Nullable Lease lease;
    private final Map<String, Done> done = new ConcurrentHashMap<>();
    private @Nullable Begun begun;
    private boolean ended;
    private boolean changedSomething;

    /** One line. */
    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
    sealed interface Entry {}

    /**
     * A run, or a recovery of it, has started.
     *
     * @param call its options, less those that may be secrets
     */
    @JsonTypeName("begun")
    public record Begun(long id, String folder, String workflow, RunContext.First first, RunOptions call)
            implements Entry {}

    /** @param assigned the variables that the task set */
    @JsonTypeName("done")
    record Done(TaskReport task, Map<String, @Nullable String> assigned) implements Entry {}

    /** A task is about to change something outside. */
    @JsonTypeName("changing")
    record Changing(String task) implements Entry {}

    @JsonTypeName("ended")
    record Ended(Status status) implements Entry {}

    private RunJournal(@Nullable Path file, @Nullable Lease lease) {
        this.file = file;
        this.lease = lease;
    }

    /** For a run that changes nothing. */
    static RunJournal none() {
        return new RunJournal(null, null);
    }

    /** Null if a run holds it. Each of a workflow's runs at one time has its own number. */
    static @Nullable RunJournal tryOpen(ServiceHome home, String key, int number) {
        return tryOpen(home.state(KIND, key).resolve(number + ".jsonl"));
    }

    /** How many numbers the workflow's runs have used. */
    static int count(ServiceHome home, String key) {
        return (int) JsonFiles.list(home.state(KIND, key)).stream()
                .filter(file -> file.toString().endsWith(".lock"))
                .count();
    }

    private static @Nullable RunJournal tryOpen(Path file) {
        Lease lease = Lease.tryTake(file.resolveSibling(file.getFileName() + ".lock"));
        if (lease == null) {
            return null;
        }
        try {
            RunJournal journal = new RunJournal(file, lease);
            JsonFiles.readLines(file, Entry.class).forEach(journal::apply);
            return journal;
        } catch (Failure unreadable) {
            lease.close();
            throw unreadable;
        }
    }

    /** The runs whose process died and that nothing has recovered yet. */
    public static List<Begun> interrupted(ServiceHome home) {
        List<Begun> found = new ArrayList<>();
        JsonFiles.list(home.state(KIND)).stream()
                .flatMap(folder -> JsonFiles.list(folder).stream())
                .filter(file -> file.toString().endsWith(".jsonl"))
                .forEach(file -> {
                    try (RunJournal journal = tryOpen(file)) {
                        if (journal != null && journal.begun != null && !journal.ended) {
                            found.add(journal.begun);
                        }
                    }
                });
        return found;
    }

    private void apply(Entry entry) {
        switch (entry) {
            case Begun start -> {
                begun = start;
                ended = false;
            }
            case Done task -> done.put(task.task().path(), task);
            case Changing task -> changedSomething = true;
            case Ended end -> ended = true;
        }
    }

    synchronized void add(Entry entry) {
        if (entry instanceof Changing && changedSomething) {
            return;
        }
        if (file != null) {
            // Nothing has changed until a Changing line is written, and its sync covers the lines before it.
            JsonFiles.append(file, entry, changedSomething || entry instanceof Changing);
        }
        apply(entry);
    }

    /** The last run, if it did not succeed. */
    synchronized @Nullable Begun unfinished() {
        return begun;
    }

    /** Whether the last run died after it may have changed something. */
    synchronized boolean needsRecovery() {
        return begun != null && !ended && changedSomething;
    }

    @Nullable
    Done done(String path) {
        return done.get(path);
    }

    synchronized void clear() {
        if (file != null) {
            Folders.delete(file);
        }
        done.clear();
        begun = null;
        changedSomething = false;
    }

    @Override
    public void close() {
        if (lease != null) {
            lease.close();
        }
    }
}
