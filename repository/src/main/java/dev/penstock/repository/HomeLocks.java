package dev.penstock.repository;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.penstock.expression.error.Failure;
import dev.penstock.repository.store.Database;
import java.io.IOException;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Locks by name across processes: each name is one byte of an empty file, and byte 0 stands for the home. */
public final class HomeLocks {
    /** A lock that is held. */
    public interface Held extends AutoCloseable {
        @Override
        void close();
    }

    private static final String FILE = "locks";
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    private final Path directory;
    // A plain channel would be closed, and every lock lost, by the interrupt of any thread that uses it.
    private final AsynchronousFileChannel channel;

    HomeLocks(Path directory) {
        this.directory = directory;
        try {
            channel = AsynchronousFileChannel.open(
                    directory.resolve(FILE),
                    StandardOpenOption.CREATE,
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE);
        } catch (IOException cause) {
            throw Failure.user("Cannot use the home " + directory + ": " + cause);
        }
    }

    /** Only for a process that does not have the home open, since closing the file would drop its locks. */
    public static boolean served(Path directory) {
        if (!Files.exists(directory.resolve(FILE))) {
            return false;
        }
        HomeLocks locks = new HomeLocks(directory);
        try {
            return locks.lock(0, true) == null;
        } finally {
            locks.close();
        }
    }

    void enter(boolean alone) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (lock(0, !alone) == null) {
            if (!alone || System.nanoTime() > deadline) {
                throw Failure.user("The home " + directory + " is in use by "
                        + (alone ? "another server or a running command" : "a server")
                        + "; stop that, or name another home with --home");
            }
            Database.pause();
        }
    }

    Optional<Held> tryLock(String name) {
        long position =
                1 + (UUID.nameUUIDFromBytes(Keys.of(name).getBytes(UTF_8)).getLeastSignificantBits() >>> 4);
        return Optional.ofNullable(lock(position, false)).map(lock -> () -> release(lock));
    }

    private @Nullable FileLock lock(long position, boolean shared) {
        try {
            return channel.tryLock(position, 1, shared);
        } catch (OverlappingFileLockException heldHere) {
            return null;
        } catch (IOException cause) {
            throw Failure.external("Cannot lock " + directory.resolve(FILE), cause);
        }
    }

    private void release(FileLock lock) {
        try {
            if (lock.isValid()) {
                lock.release();
            }
        } catch (IOException cause) {
            throw Failure.external("Cannot unlock " + directory.resolve(FILE), cause);
        }
    }

    void close() {
        try {
            channel.close();
        } catch (IOException cause) {
            throw Failure.external("Cannot close " + directory.resolve(FILE), cause);
        }
    }
}
