package dev.penstock.cli;

import dev.penstock.engine.batch.Batch;
import dev.penstock.engine.batch.Field;
import dev.penstock.engine.flow.FailedRow;
import dev.penstock.engine.flow.SetAside;
import dev.penstock.expression.error.Failure;
import dev.penstock.model.Mapping;
import dev.penstock.model.Session;
import dev.penstock.model.catalog.Catalog;
import dev.penstock.model.catalog.Filed;
import dev.penstock.service.definitions.DefinitionFiles;
import dev.penstock.service.session.RunOptions;
import dev.penstock.service.session.SessionRun;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine;

/** Runs definitions from files, with no server. */
@CommandLine.Command(name = "run", description = "Run a mapping.")
@SuppressWarnings("NullAway.Init")
final class RunCommand implements Callable<Integer> {
    @CommandLine.Spec
    CommandLine.Model.CommandSpec spec;

    @CommandLine.Parameters(arity = "1..*", paramLabel = "PATH")
    List<Path> paths;

    @CommandLine.Option(
            names = "--mapping",
            paramLabel = "NAME",
            required = true,
            description = "Run this mapping with a default session.")
    String mapping;

    @CommandLine.Option(names = "--as-powercenter", description = "Lose data where PowerCenter does, and count it.")
    boolean asPowerCenter;

    @CommandLine.Option(
            names = "--file",
            paramLabel = "INSTANCE=PATH",
            description = "The file of a source, lookup or target.")
    Map<String, String> files = new LinkedHashMap<>();

    @CommandLine.Option(names = "--param", paramLabel = "NAME=VALUE", description = "The value of a parameter.")
    Map<String, String> parameters = new LinkedHashMap<>();

    @Override
    public Integer call() {
        Catalog catalog = DefinitionFiles.read(paths);
        Filed found = catalog.named(Mapping.class, mapping).stream()
                .findFirst()
                .orElseThrow(() -> Failure.user("There is no mapping " + mapping));
        RunOptions options = new RunOptions(
                asPowerCenter,
                files,
                Map.of(),
                false,
                parameters,
                Runtime.getRuntime().maxMemory() / 2);
        PrintWriter err = spec.commandLine().getErr();
        SessionRun run = new SessionRun(
                catalog.folder(found.folder()),
                Session.defaultFor((Mapping) found.definition()),
                options,
                Path.of(System.getProperty("java.io.tmpdir")),
                new SetAside() {
                    @Override
                    public void failed(FailedRow row) {
                        // The default session tolerates none, so the failure itself names the row.
                    }

                    @Override
                    public void rejected(String step, List<Field> fields, Batch rows) {
                        err.println(step + " rejected " + rows.size() + " rows");
                    }
                });
        run.run();
        run.counts().forEach(step -> spec.commandLine().getOut().println(step.step() + " " + step.counts()));
        return 0;
    }
}
