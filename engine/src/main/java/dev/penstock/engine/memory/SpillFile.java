package dev.penstock.engine.memory;

import dev.penstock.expression.error.Failure;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.atomic.AtomicLong;

/** Blocks of bytes on disk, for any thread. The file goes when it is closed or the process dies. */
public final class SpillFile implements AutoCloseable {
    /** Where a block lies. */
    public record Block(long offset, int length) {}

    private final Path folder;
    private final FileChannel channel;
    private final AtomicLong size = new AtomicLong();

    SpillFile(Path folder) {
        this.folder = folder;
        try {
            Path file = Files.createTempFile(Files.createDirectories(folder), "spill", null);
            channel = FileChannel.open(
                    file, StandardOpenOption.READ, StandardOpenOption.WRITE, StandardOpenOption.DELETE_ON_CLOSE);
        } catch (IOException cause) {
            throw failure(cause);
        }
    }

    private Failure failure(IOException cause) {
        return Failure.external("Cannot spill rows to " + folder, cause);
    }

    public Block write(byte[] bytes, int length) {
        long offset = size.getAndAdd(length);
        ByteBuffer rest = ByteBuffer.wrap(bytes, 0, length);
        try {
            while (rest.hasRemaining()) {
                channel.write(rest, offset + rest.position());
            }
        } catch (IOException cause) {
            throw failure(cause);
        }
        return new Block(offset, length);
    }

    public byte[] read(Block block) {
        ByteBuffer bytes = ByteBuffer.allocate(block.length());
        try {
            while (bytes.hasRemaining()) {
                if (channel.read(bytes, block.offset() + bytes.position()) < 0) {
                    throw new EOFException("a spill file is cut short");
                }
            }
        } catch (IOException cause) {
            throw failure(cause);
        }
        return bytes.array();
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException cause) {
            throw failure(cause);
        }
    }
}
