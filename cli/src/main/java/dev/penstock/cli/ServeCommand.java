package dev.penstock.cli;

import dev.penstock.cli.remote.HomeOption;
import dev.penstock.expression.error.Failure;
import dev.penstock.repository.HomeServer;
import java.nio.file.Path;
import java.util.ServiceLoader;
import picocli.CommandLine;

@CommandLine.Command(name = "serve", description = "Start the server: the browser app, the REST API and the schedules.")
@SuppressWarnings("NullAway.Init")
final class ServeCommand implements Runnable {
    @CommandLine.Spec
    CommandLine.Model.CommandSpec spec;

    @CommandLine.Mixin
    HomeOption home = new HomeOption();

    @CommandLine.Option(names = "--port", paramLabel = "N", description = "Default: 8080.")
    int port = 8080;

    @CommandLine.Option(names = "--bind", paramLabel = "ADDRESS", description = "Default: 127.0.0.1.")
    String address = "127.0.0.1";

    @CommandLine.Option(names = "--no-examples", description = "Leave a new home empty.")
    boolean noExamples;

    @Override
    public void run() {
        String examples = System.getProperty("penstock.examples");
        ServiceLoader.load(HomeServer.class)
                .findFirst()
                .orElseThrow(
                        () -> Failure.user("The server is not on the class path; start it with the penstock script"))
                .serve(
                        home.path(),
                        address,
                        port,
                        examples == null || noExamples ? null : Path.of(examples),
                        spec.commandLine().getOut());
    }
}
