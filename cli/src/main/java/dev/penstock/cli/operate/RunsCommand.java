package dev.penstock.cli.operate;

import dev.penstock.expression.error.Failure;
import dev.penstock.monitor.run.RunFilter;
import dev.penstock.monitor.run.Status;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** Shows the history. */
@CommandLine.Command(name = "runs", description = "List runs, newest first, or show one.")
public final class RunsCommand extends RunOutput {
    @CommandLine.Parameters(
            arity = "0..1",
            paramLabel = "RUN",
            description = "Show this run's tasks and its first error.")
    @Nullable
    Long id;

    @CommandLine.Option(names = "--workflow", paramLabel = "[FOLDER/]NAME")
    @Nullable
    String workflow;

    @CommandLine.Option(
            names = "--status",
            paramLabel = "STATUS",
            split = ",",
            description = "Such as RUNNING or FAILED.")
    List<Status> statuses = new ArrayList<>();

    @CommandLine.Option(names = "--limit", paramLabel = "N", description = "Default: 20.")
    int limit = 20;

    @Override
    public Integer call() {
        if (limit < 1) {
            throw Failure.user("--limit is at least 1");
        }
        try (RunHistory history = RunHistory.of(server)) {
            if (id != null) {
                show(history.detail(id));
            } else {
                List<String> folders = workflow != null && workflow.contains("/")
                        ? folderAndName(workflow).subList(0, 1)
                        : null;
                show(history.runs(new RunFilter(
                        folders,
                        workflow == null ? null : folderAndName(workflow).getLast(),
                        statuses,
                        null,
                        null,
                        null,
                        limit)));
            }
        }
        return 0;
    }
}
