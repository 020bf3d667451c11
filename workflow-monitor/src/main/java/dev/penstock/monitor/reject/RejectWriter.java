package dev.penstock.monitor.reject;

import dev.penstock.expression.error.Failure;
import dev.penstock.model.text.Json;
import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Writes a task's rejects as lines of JSON. A task without any leaves no file. */
public final class RejectWriter {
    private final Path file;
    private @Nullable OutputStream out;

    public RejectWriter(Path file) {
        this.file = file;
    }

    public synchronized void add(Reject row) {
        try {
            if (out == null) {
                out = new BufferedOutputStream(new FileOutputStream(file.toFile(), true), 1 << 16);
            }
            out.write(Json.MAPPER.writeValueAsBytes(row));
            out.write('\n');
        } catch (IOException cause) {
            throw Failure.external("Cannot write the rejected rows to " + file, cause);
        }
    }

    public synchronized void close() {
        try {
            if (out != null) {
                out.close();
                out = null;
            }
        } catch (IOException cause) {
            throw Failure.external("Cannot write the rejected rows to " + file, cause);
        }
    }
}
