package dev.penstock.service.history;

import dev.penstock.monitor.run.Status;
import dev.penstock.repository.Folders;
import dev.penstock.service.state.JsonFiles;
import dev.penstock.service.state.Lease;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/**
 * The history of runs that had no server, a file of JSON lines each, until a repository takes it in. So a command never
 * waits for the repository to start, and any number of commands can share a home.
 */
public final class Inbox implements Consumer<RunEvent> {
    private static final String SUFFIX = ".jsonl";

    private final Path folder;
    private final Map<Long, Lease> writing = new ConcurrentHashMap<>();

    public Inbox(Path home) {
        folder = home.resolve("history");
    }

    @Override
    public void accept(RunEvent event) {
        Path file = folder.resolve(event.runId() + SUFFIX);
        Lease lease = writing.computeIfAbsent(event.runId(), id -> Lease.await(lockOf(file), () -> {}));
        JsonFiles.append(file, event, false);
        if (event instanceof RunEvent.RunChanged changed
                && !changed.run().status().isActive()) {
            writing.remove(event.runId());
            lease.close();
            Folders.delete(lockOf(file));
        }
    }

    private static Path lockOf(Path file) {
        return file.resolveSibling(file.getFileName() + ".lock");
    }

    /** Hands over, oldest first, and forgets the runs that have ended or died. A crash here may hand one over twice. */
    public static void drain(Path home, Consumer<RunEvent> repository) {
        List<Path> files = JsonFiles.list(home.resolve("history")).stream()
                .filter(file -> file.toString().endsWith(SUFFIX))
                .sorted(Comparator.comparing((Path file) -> file.toString().length())
                        .thenComparing(Comparator.naturalOrder()))
                .toList();
        for (Path file : files) {
            try (Lease lease = Lease.tryTake(lockOf(file))) {
                if (lease != null) {
                    completed(JsonFiles.readLines(file, RunEvent.class)).forEach(repository);
                    Folders.delete(file);
                    Folders.delete(lockOf(file));
                }
            }
        }
    }

    private static List<RunEvent> completed(List<RunEvent> events) {
        RunReport last = null;
        Map<String, TaskReport> tasks = new LinkedHashMap<>();
        for (RunEvent event : events) {
            if (event instanceof RunEvent.RunChanged changed) {
                last = changed.run();
            } else if (event instanceof RunEvent.TaskChanged changed) {
                tasks.put(changed.task().path(), changed.task());
            }
        }
        if (last == null || !last.status().isActive()) {
            return events;
        }
        RunReport dead = last.interrupted(List.copyOf(tasks.values()));
        List<RunEvent> all = new ArrayList<>(events);
        dead.tasks().stream()
                .filter(task -> task.status() == Status.INTERRUPTED)
                .forEach(task -> all.add(new RunEvent.TaskChanged(dead.id(), task)));
        all.add(new RunEvent.RunChanged(dead));
        return all;
    }
}
