package dev.penstock.connectors.file;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Appends to a file that must end up on disk. It syncs in the background as it goes, so that the last sync is short. */
final class ScratchStream extends OutputStream {
    private static final long SYNC_BYTES = 32 << 20;
    private final Path file;
    private @Nullable FileChannel channel;
    private CompletableFuture<?> syncing = CompletableFuture.completedFuture(this);
    private long written;
    private long synced;

    ScratchStream(Path file) {
        this.file = file;
    }

    long written() {
        return written;
    }

    private FileChannel channel() throws IOException {
        if (channel == null) {
            channel = FileChannel.open(file, StandardOpenOption.APPEND);
        }
        return channel;
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int from, int length) throws IOException {
        FileChannel open = channel();
        ByteBuffer buffer = ByteBuffer.wrap(bytes, from, length);
        while (buffer.hasRemaining()) {
            written += open.write(buffer);
        }
        if (written - synced >= SYNC_BYTES && syncing.state() == Future.State.SUCCESS) {
            synced = written;
            syncing = CompletableFuture.runAsync(
                    () -> {
                        try {
                            open.force(false);
                        } catch (IOException cause) {
                            throw new UncheckedIOException(cause);
                        }
                    },
                    task -> Thread.ofPlatform().name("penstock-sync").daemon().start(task));
        }
    }

    void sync() throws IOException {
        awaitSync();
        channel().force(true);
    }

    private void awaitSync() throws IOException {
        try {
            syncing.join();
        } catch (CompletionException failed) {
            throw new IOException(String.valueOf(failed.getCause()), failed);
        }
    }

    /** Gives up the file's descriptor. Writing takes one again. */
    @Override
    public void close() throws IOException {
        try (FileChannel open = channel) {
            channel = null;
            if (open != null) {
                awaitSync();
            }
        }
    }
}
