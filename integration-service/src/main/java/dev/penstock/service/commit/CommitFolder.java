package dev.penstock.service.commit;

import dev.penstock.expression.error.Failure;
import dev.penstock.repository.Folders;
import dev.penstock.service.state.JsonFiles;
import dev.penstock.service.state.ServiceHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where a session's commit lies while it is under way, and the results of its last few commits after that. */
record CommitFolder(Path folder) {
    private static final int RESULTS_KEPT = 8;

    private Path pendingFile() {
        return folder.resolve("pending.json");
    }

    private Path doneFile(String work) {
        return folder.resolve("done").resolve(ServiceHome.fileName(work));
    }

    Path outbox(String name) {
        return folder.resolve("outbox").resolve(name);
    }

    @Nullable
    Pending pending() {
        return JsonFiles.read(pendingFile(), Pending.class);
    }

    void write(Pending pending) {
        JsonFiles.write(pendingFile(), pending);
    }

    Commit.@Nullable Result result(String work) {
        Pending done = JsonFiles.read(doneFile(work), Pending.class);
        return done == null ? null : done.result();
    }

    void done(Pending pending) {
        try {
            Path done = Files.createDirectories(folder.resolve("done"));
            List<Path> older = JsonFiles.list(done).stream()
                    .sorted(Comparator.comparingLong(file -> -file.toFile().lastModified()))
                    .toList();
            older.stream().skip(RESULTS_KEPT - 1).forEach(Folders::delete);
            Files.move(pendingFile(), doneFile(pending.work()), StandardCopyOption.ATOMIC_MOVE);
            JsonFiles.sync(done);
        } catch (IOException cause) {
            throw Failure.external("Cannot note the commit in " + folder, cause);
        }
        sweep();
    }

    void discard() {
        Folders.delete(pendingFile());
        sweep();
    }

    /** Notes files outside the home that are about to be staged. */
    void willStage(List<String> files) {
        if (!files.isEmpty()) {
            JsonFiles.append(stagedList(), files, false);
        }
    }

    private Path stagedList() {
        return folder.resolve("staged.jsonl");
    }

    /** Removes the staged rows and files that no commit needs. */
    void sweep() {
        if (!Files.exists(pendingFile())) {
            Folders.delete(folder.resolve("outbox"));
            JsonFiles.readLines(stagedList(), String[].class).stream()
                    .flatMap(Stream::of)
                    .map(Path::of)
                    .forEach(Folders::delete);
            Folders.delete(stagedList());
        }
    }
}
