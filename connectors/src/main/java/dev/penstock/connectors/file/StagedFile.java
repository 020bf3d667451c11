package dev.penstock.connectors.file;

import dev.penstock.connectors.Staged;
import dev.penstock.expression.error.Failure;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A file that is written beside its target, synced, and renamed over it. */
public final class StagedFile implements Staged {
    private final Path target;
    private final Path staging;
    private @Nullable FileChannel channel;

    public StagedFile(Path target) {
        this.target = target.toAbsolutePath();
        staging = this.target.resolveSibling("." + this.target.getFileName() + "." + UUID.randomUUID() + ".staged");
    }

    /** Gives whether the file starts empty. */
    public boolean open(boolean append) {
        try {
            Files.createDirectories(Objects.requireNonNull(target.getParent()));
            if (append && Files.exists(target)) {
                Files.copy(target, staging);
            }
            channel = FileChannel.open(staging, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            return channel.size() == 0;
        } catch (IOException cause) {
            throw failure(cause);
        }
    }

    public void write(ByteBuffer bytes) {
        try {
            while (bytes.hasRemaining()) {
                Objects.requireNonNull(channel).write(bytes);
            }
        } catch (IOException cause) {
            throw failure(cause);
        }
    }

    private Failure failure(IOException cause) {
        return Failure.external("Cannot write " + target, cause);
    }

    @Override
    public String describe() {
        return "file " + target;
    }

    @Override
    public void prepare() {
        try (FileChannel written = Objects.requireNonNull(channel)) {
            written.force(true);
        } catch (IOException cause) {
            throw failure(cause);
        }
    }

    @Override
    public void commit() {
        try {
            Files.move(staging, target, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException cause) {
            throw failure(cause);
        }
    }

    @Override
    public void close() {
        try {
            if (channel != null) {
                channel.close();
            }
            Files.deleteIfExists(staging);
        } catch (IOException cause) {
            throw failure(cause);
        }
    }
}
