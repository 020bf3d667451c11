package dev.penstock.cli.operate;

import dev.penstock.cli.remote.ServerClient;
import dev.penstock.monitor.run.RunDetail;
import picocli.CommandLine;

/** Ends a run early. */
@CommandLine.Command(name = "stop", description = "Stop a server's run, and wait until it has rolled back.")
public final class StopCommand extends RunOutput {
    @CommandLine.Parameters(paramLabel = "RUN")
    long id;

    @CommandLine.Option(names = "--abort", description = "Kill its commands, in place of asking them to end.")
    boolean abort;

    @Override
    public Integer call() {
        ServerClient client = server.require();
        client.send("POST", "runs/" + id + (abort ? "/abort" : "/stop"));
        show(client, client.get("runs/" + id, RunDetail.class), true);
        return 0;
    }
}
