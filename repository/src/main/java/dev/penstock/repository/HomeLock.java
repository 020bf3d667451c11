package dev.penstock.repository;

import dev.penstock.expression.error.Failure;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** The sole right to a home's repository. It ends with its process, however that dies. */
final class HomeLock {
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    private final FileChannel channel;

    private HomeLock(FileChannel channel) {
        this.channel = channel;
    }

    private static HomeLock open(Path home) throws IOException {
        return new HomeLock(FileChannel.open(
                home.resolve("repository.lock"),
                StandardOpenOption.CREATE,
                StandardOpenOption.READ,
                StandardOpenOption.WRITE));
    }

    /** Waits a moment, since a command holds a home only briefly. */
    static HomeLock take(Path home) {
        try {
            HomeLock lock = open(home);
            long deadline = System.nanoTime() + PATIENCE.toNanos();
            while (!lock.tryTake(false)) {
                if (System.nanoTime() > deadline) {
                    lock.close();
                    throw Failure.user(
                            "The home " + home + " is in use by a server; stop that, or name another home with --home");
                }
                LockSupport.parkNanos(50_000_000);
            }
            return lock;
        } catch (IOException cause) {
            throw Failure.user("Cannot use the home " + home + ": " + Failure.reason(cause));
        }
    }

    /** Not for the process that holds it, since closing any channel of the file drops the lock. */
    static boolean isHeld(Path home) throws IOException {
        HomeLock lock = open(home);
        try {
            // Shared, so that two commands that ask at once do not take each other for a server.
            return !lock.tryTake(true);
        } finally {
            lock.close();
        }
    }

    private boolean tryTake(boolean shared) throws IOException {
        try {
            return channel.tryLock(0, Long.MAX_VALUE, shared) != null;
        } catch (OverlappingFileLockException heldHere) {
            return false;
        }
    }

    void close() {
        try {
            channel.close();
        } catch (IOException cause) {
            throw Failure.external("Cannot unlock the home", cause);
        }
    }
}
