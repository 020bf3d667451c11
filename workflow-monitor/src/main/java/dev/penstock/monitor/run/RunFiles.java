package dev.penstock.monitor.run;

import dev.penstock.repository.Home;
import java.nio.file.Path;

/** Where in the home a run's log and rejects are. */
public final class RunFiles {
    public static final String FOLDER = "runs";

    private RunFiles() {}

    public static Path folder(Home home, long runId) {
        return home.directory().resolve(FOLDER, Long.toString(runId / 1000), Long.toString(runId));
    }

    public static Path log(Home home, long runId) {
        return folder(home, runId).resolve("log");
    }

    public static Path rejects(Home home, long runId, int task) {
        return folder(home, runId).resolve("rejects-" + task + ".jsonl");
    }
}
