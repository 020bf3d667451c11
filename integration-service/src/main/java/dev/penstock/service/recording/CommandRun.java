package dev.penstock.service.recording;

import dev.penstock.model.Connection;
import dev.penstock.model.Definition;
import dev.penstock.model.Environment;
import dev.penstock.model.Records;
import dev.penstock.model.catalog.Catalog;
import dev.penstock.model.catalog.Filed;
import dev.penstock.service.history.RunEvent;
import dev.penstock.service.run.Connections;
import dev.penstock.service.run.RunOptions;
import dev.penstock.service.run.Starter;
import java.io.File;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A `penstock run` that a server is asked to carry out. The answer is a {@link RunEvent} on each line: the log, the
 * counts now and then, and last the run as it ended.
 *
 * @param definitions as the command read them, with absolute origins
 * @param directory the command's working directory
 */
public record CommandRun(List<Filed> definitions, Filed what, RunOptions options, String directory) {

    /** Puts in what only the command's process knows: its directory, and the variables that connections name. */
    public static CommandRun of(Catalog catalog, Filed what, RunOptions options) {
        Map<String, String> connections = new HashMap<>(options.connections());
        connections.replaceAll(
                (name, url) -> Connections.startingAt(Starter.local().directory(), resolved(url)));
        return new CommandRun(
                catalog.all().stream().map(CommandRun::portable).toList(),
                portable(what),
                Records.with(options, "connections", connections),
                Path.of("").toAbsolutePath().toString());
    }

    private static Filed portable(Filed filed) {
        String origin = new File(filed.origin()).exists()
                ? Path.of(filed.origin()).toAbsolutePath().toString()
                : filed.origin();
        Definition definition = filed.definition();
        if (definition instanceof Connection connection) {
            String user = connection.user();
            String password = connection.password();
            definition = connection.with(
                    Connections.startingAt(Starter.local().directoryOf(filed), resolved(connection.url())),
                    user == null ? null : resolved(user),
                    password == null ? null : resolved(password));
        }
        return new Filed(filed.folder(), definition, origin);
    }

    private static String resolved(String text) {
        return Objects.requireNonNullElse(Environment.resolve(text), text);
    }
}
