package dev.penstock.cli.operate;

import dev.penstock.cli.remote.ServerClient;
import dev.penstock.monitor.run.RunDetail;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** Starts a workflow of a server's repository. */
@CommandLine.Command(name = "start", description = "Start a workflow on a server.")
public final class StartCommand extends RunOutput {
    @CommandLine.Parameters(paramLabel = "FOLDER/WORKFLOW")
    String workflow = "";

    @CommandLine.Option(names = "--param", paramLabel = "NAME=VALUE")
    Map<String, String> parameters = new HashMap<>();

    @CommandLine.Option(names = "--task", paramLabel = "NAME", description = "Run only this task.")
    @Nullable
    String task;

    @CommandLine.Option(names = "--from", paramLabel = "NAME", description = "Start at this task.")
    @Nullable
    String from;

    @CommandLine.Option(names = "--create-targets", description = "Create the target tables that are missing.")
    boolean createTargets;

    @CommandLine.Option(names = "--fresh", description = "Start over, even if the last run was interrupted.")
    boolean fresh;

    @CommandLine.Option(names = "--dry-run", description = "Change nothing.")
    boolean dryRun;

    @CommandLine.Option(names = "--wait", description = "Wait for the end, and exit with 1 unless it succeeded.")
    boolean wait;

    @Override
    public Integer call() {
        Map<String, @Nullable Object> body = new HashMap<>();
        body.put("folder", folderAndName(workflow).getFirst());
        body.put("workflow", folderAndName(workflow).getLast());
        body.put("parameters", parameters);
        body.put("task", task);
        body.put("from", from);
        body.put("createTargets", createTargets);
        body.put("mode", dryRun ? "DRY_RUN" : fresh ? "FRESH" : "NORMAL");
        ServerClient client = server.require();
        return show(client, client.call("POST", "runs", body, RunDetail.class), wait);
    }
}
