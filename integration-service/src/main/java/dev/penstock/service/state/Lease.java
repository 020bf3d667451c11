package dev.penstock.service.state;

import dev.penstock.expression.error.Failure;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The sole right to something, among all threads and processes. It ends with its process, however that dies. */
public final class Lease implements AutoCloseable {
    private static final long POLL_NANOS = 5_000_000;

    /** Closing any channel of a file drops all of this process's locks on it, so a held file is never opened again. */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    private final Path file;
    private final FileChannel channel;

    private Lease(Path file, FileChannel channel) {
        this.file = file;
        this.channel = channel;
    }

    /** Null if another has it. */
    public static @Nullable Lease tryTake(Path file) {
        if (!HELD.add(file)) {
            return null;
        }
        Lease lease = null;
        boolean locked = false;
        try {
            Files.createDirectories(JsonFiles.parent(file));
            lease = new Lease(file, FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE));
            locked = lease.channel.tryLock() != null;
            return locked ? lease : null;
        } catch (IOException cause) {
            throw Failure.external("Cannot lock " + file, cause);
        } finally {
            if (lease == null) {
                HELD.remove(file);
            } else if (!locked) {
                lease.close();
            }
        }
    }

    /** @param meanwhile called between tries; it may throw to give up */
    public static Lease await(Path file, Runnable meanwhile) {
        while (true) {
            Lease lease = tryTake(file);
            if (lease != null) {
                return lease;
            }
            meanwhile.run();
            LockSupport.parkNanos(POLL_NANOS);
        }
    }

    @Override
    public synchronized void close() {
        if (channel.isOpen()) {
            try {
                channel.close();
            } catch (IOException cause) {
                throw Failure.external("Cannot unlock " + file, cause);
            } finally {
                HELD.remove(file);
            }
        }
    }
}
