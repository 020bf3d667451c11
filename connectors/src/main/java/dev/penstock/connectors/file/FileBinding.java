package dev.penstock.connectors.file;

import dev.penstock.expression.error.Failure;
import dev.penstock.model.Connection;
import dev.penstock.model.file.FileFormat;
import dev.penstock.model.file.FileOptions;
import org.jspecify.annotations.Nullable;

/**
 * The file of one step, with its parameters filled in.
 *
 * @param file a path, a glob or an http(s) URL; null only where the options name a command
 * @param connection the SFTP, S3 or HTTP server that the path is on; null for this machine
 */
public record FileBinding(
        @Nullable String file,
        FileFormat format,
        FileOptions options,
        @Nullable Connection connection) {
    public static FileBinding of(String file, FileFormat format) {
        return new FileBinding(file, format, FileOptions.NONE, null);
    }

    String requireFile(String step) {
        if (file == null || file.isBlank()) {
            throw Failure.user("Step " + step + " has no file; give one with --file " + step + "=PATH");
        }
        return file;
    }

    @Nullable
    String connectionName() {
        return connection == null ? null : connection.name();
    }
}
