package dev.penstock.cli.operate;

import dev.penstock.monitor.log.Level;
import dev.penstock.monitor.log.LogFilter;
import dev.penstock.monitor.log.LogPage;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** Prints a log. */
@CommandLine.Command(name = "log", description = "Print a run's log.")
public final class LogCommand extends Operation {
    @CommandLine.Parameters(paramLabel = "RUN")
    long id;

    @CommandLine.Option(
            names = {"-f", "--follow"},
            description = "Go on until the run ends.")
    boolean follow;

    @CommandLine.Option(
            names = "--level",
            paramLabel = "LEVEL",
            description = "INFO, WARN or ERROR: the least to show.")
    Level level = Level.INFO;

    @CommandLine.Option(names = "--task", paramLabel = "NAME")
    @Nullable
    String task;

    @CommandLine.Option(names = "--search", paramLabel = "TEXT")
    String search = "";

    @Override
    public Integer call() throws InterruptedException {
        try (RunHistory history = RunHistory.of(server)) {
            long at = 0;
            while (true) {
                boolean more = history.detail(id).run().status().isActive() && follow;
                LogPage page;
                do {
                    page = history.log(id, at, new LogFilter(level, task, search));
                    page.lines().forEach(line -> say(line.text()));
                    at = page.end();
                } while (!page.lines().isEmpty());
                if (!more) {
                    return 0;
                }
                Thread.sleep(300);
            }
        }
    }
}
