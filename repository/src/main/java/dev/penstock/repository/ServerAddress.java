package dev.penstock.repository;

import dev.penstock.expression.error.Failure;
import dev.penstock.model.text.Json;
import dev.penstock.repository.secret.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How the owner of a home reaches the server that holds it. Only they can read the file, and the token is new at each
 * start.
 *
 * @param certificate the server's own, as Base64, if it uses TLS
 */
public record ServerAddress(
        String url, String token, @Nullable String certificate) {
    private static final String FILE = "server.json";

    /** Empty if no server holds the home; one that was killed leaves its file, but not its lock. */
    public static Optional<ServerAddress> of(Path home) {
        try {
            return Files.exists(home.resolve(FILE)) && HomeLock.isHeld(home)
                    ? Optional.of(Json.MAPPER.readValue(Files.readString(home.resolve(FILE)), ServerAddress.class))
                    : Optional.empty();
        } catch (IOException cause) {
            throw Failure.user("Cannot read " + home.resolve(FILE) + ": " + Failure.reason(cause));
        }
    }

    public void publish(Path home) {
        try {
            PrivateFiles.write(home.resolve(FILE), Json.MAPPER.writeValueAsString(this));
        } catch (IOException cause) {
            throw Failure.external("Cannot write " + home.resolve(FILE), cause);
        }
    }

    public static void withdraw(Path home) {
        Folders.delete(home.resolve(FILE));
    }

    @Override
    public String toString() {
        return url;
    }
}
