package dev.penstock.service.recording;

import dev.penstock.model.Connection;
import dev.penstock.model.Definition;
import dev.penstock.model.Records;
import dev.penstock.model.catalog.Catalog;
import dev.penstock.model.catalog.Filed;
import dev.penstock.service.history.RunEvent;
import dev.penstock.service.run.RunOptions;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A `penstock run` that a server is asked to carry out. The answer is a {@link RunEvent} on each line: the log, the
 * counts now and then, and last the run as it ended.
 *
 * @param definitions as the command read them, with absolute origins
 * @param directory the command's working directory
 */
public record CommandRun(List<Filed> definitions, Filed what, RunOptions options, String directory) {
    private static final Pattern RELATIVE_H2 = Pattern.compile("(?i)^(jdbc:h2:(?:file:)?)(?=\\.\\.?/)");

    /** Puts in what only the command's process knows: its directory, and the variables that connections name. */
    public static CommandRun of(Catalog catalog, Filed what, RunOptions options) {
        Map<String, String> connections = new HashMap<>(options.connections());
        connections.replaceAll((name, url) -> url(url));
        return new CommandRun(
                catalog.all().stream().map(CommandRun::portable).toList(),
                portable(what),
                Records.with(options, "connections", connections),
                Path.of("").toAbsolutePath().toString());
    }

    private static Filed portable(Filed filed) {
        String origin = new java.io.File(filed.origin()).exists()
                ? Path.of(filed.origin()).toAbsolutePath().toString()
                : filed.origin();
        Definition definition = filed.definition();
        if (definition instanceof Connection connection) {
            String user = connection.user();
            String password = connection.password();
            definition = connection.with(
                    url(connection.url()),
                    user == null ? null : resolved(user),
                    password == null ? null : resolved(password));
        }
        return new Filed(filed.folder(), definition, origin);
    }

    private static String url(String written) {
        return RELATIVE_H2
                .matcher(resolved(written))
                .replaceFirst("$1" + Matcher.quoteReplacement(Path.of("").toAbsolutePath() + "/"));
    }

    private static String resolved(String text) {
        return text.startsWith("env:")
                ? Objects.requireNonNullElse(System.getenv(text.substring("env:".length())), text)
                : text;
    }
}
