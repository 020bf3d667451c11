package dev.penstock.server.security;

import dev.penstock.connectors.file.Grants;
import dev.penstock.model.Connection;
import dev.penstock.powercenter.parameters.ServiceVariables;
import dev.penstock.repository.Home;
import dev.penstock.repository.Keys;
import dev.penstock.repository.Setting;
import dev.penstock.repository.rights.Denied;
import dev.penstock.repository.rights.Granted;
import dev.penstock.repository.secret.ConnectionSecrets;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Holds the server's runs, previews and designers to what an admin has granted. */
public final class ServerGrants implements Grants {
    /** Text in which a shell finds nothing to run, and no way out of a folder. */
    private static final String INERT = "(?:(?!\\.\\.)[\\p{L}\\p{N} _.,:=/@%+-])*";

    private final Home home;
    private final Supplier<Granted> granted;

    public ServerGrants(Home home, Supplier<Granted> granted) {
        this.home = home;
        this.granted = granted;
    }

    @Override
    public void path(Path real, boolean write) {
        // Such a file can hold Java code, which runs when a connection opens it.
        if (Keys.of(String.valueOf(real.getFileName())).contains(".mv.db")) {
            throw new Denied(real + " is the server's own, as an embedded database; use it through a connection");
        }
        if (Stream.concat(Stream.of("files", "examples"), ServiceVariables.FOLDERS.values().stream())
                .anyMatch(name -> real.startsWith(real(home.directory()).resolve(name)))) {
            return;
        }
        Path tls = home.directory().resolve(home.settings().text(Setting.TLS_KEYSTORE));
        // The files of /proc show this process's environment and open files.
        if (Stream.of(home.directory(), home.secrets().keyFile(), tls, Path.of("/proc"))
                .map(ServerGrants::real)
                .anyMatch(real::startsWith)) {
            throw new Denied(real + " is the server's own, and cannot be read or written as data");
        }
        Granted now = granted.get();
        if (Stream.concat(now.writePaths().stream(), write ? Stream.empty() : now.readPaths().stream())
                .noneMatch(root -> real.startsWith(real(Path.of(root))))) {
            throw refusal((write ? "Writing " : "Reading ") + real, write ? "writePaths" : "readPaths");
        }
    }

    private static Path real(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException notThere) {
            return path.toAbsolutePath().normalize();
        }
    }

    @Override
    public void host(String host) {
        if (!matches(granted.get().hosts().stream().map(Keys::of).toList(), Keys.of(host), ".*")) {
            throw refusal("Calling the host " + host, "hosts");
        }
    }

    @Override
    public void command(String command) {
        List<String> commands = granted.get().commands();
        if (!commands.contains("*") && !matches(commands, command.strip(), INERT)) {
            throw refusal("The command '" + home.secrets().mask(command) + "'", "commands");
        }
    }

    void secret(String reference) {
        if (!matches(granted.get().secrets(), reference, INERT)) {
            throw refusal("The secret " + reference, "secrets");
        }
    }

    /** For a connection that a designer gives. One that an admin saves is granted by that. */
    public void connection(Connection connection) {
        Granted now = granted.get();
        Stream.of(connection.url(), connection.user(), connection.password())
                .filter(text -> text != null && ConnectionSecrets.isReference(text))
                .forEach(this::secret);
        String url = connection.url();
        if (url.matches("(?s)\\w+://.*")) {
            host(url.replaceFirst("(?s)\\w+://(?:[^/?#]*@)?(\\[[^]]*]|[^/:?#]*).*", "$1"));
        } else if (!ConnectionSecrets.isReference(url) && !matches(now.jdbcUrls(), url, ".*")) {
            JdbcUrls.risk(
                            url,
                            file -> path(
                                    real(Path.of(file.replace(
                                            "$PMRootDir", real(home.directory()).toString()))),
                                    true))
                    .ifPresent(risk -> {
                        throw refusal("A JDBC URL with " + risk, "jdbcUrls");
                    });
        }
    }

    private static boolean matches(List<String> patterns, String text, String star) {
        return patterns.stream()
                .map(pattern ->
                        Stream.of(pattern.split("\\*", -1)).map(Pattern::quote).collect(Collectors.joining(star)))
                .anyMatch(text::matches);
    }

    private static Denied refusal(String what, String grant) {
        return new Denied(what + " needs an admin's grant on this server (" + grant + ")");
    }
}
