package dev.penstock.cli.remote;

import dev.penstock.expression.error.Failure;
import dev.penstock.repository.Home;
import dev.penstock.repository.ServerAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** Which server a command talks to: the one named, or else the one that holds the home. */
public final class ServerOptions {
    @CommandLine.Mixin
    HomeOption home = new HomeOption();

    @CommandLine.Option(
            names = "--server",
            paramLabel = "URL",
            defaultValue = "${env:PENSTOCK_SERVER}",
            description = "Another server, with an API token in PENSTOCK_TOKEN. Default: PENSTOCK_SERVER.")
    @Nullable
    String url;

    public Path home() {
        return home.path();
    }

    public Optional<ServerClient> find() {
        if (url == null || url.isEmpty()) {
            return ServerAddress.of(home()).map(ServerClient::new);
        }
        String token = System.getenv("PENSTOCK_TOKEN");
        if (token == null || !url.matches("https?://.+")) {
            throw Failure.user("--server takes an http:// or https:// URL, and needs an API token in PENSTOCK_TOKEN");
        }
        return Optional.of(new ServerClient(new ServerAddress(url.replaceFirst("/$", ""), token.strip(), null)));
    }

    public ServerClient require() {
        return find().orElseThrow(() -> Failure.user(
                "No server holds the home " + home() + "; start one with penstock serve, or name one with --server"));
    }

    /** For when no server holds it. A misspelt path makes no new home. */
    public Home openHome() {
        if (!Files.isDirectory(home())) {
            throw Failure.user("There is no home " + home());
        }
        return Home.open(home());
    }
}
