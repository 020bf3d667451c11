package dev.penstock.engine.memory;

import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;

/** A run's one budget for the rows that its steps hold, and the folder to which they spill past it. */
public final class Memory {
    private final long limitBytes;
    private final Path spillFolder;
    private final AtomicLong usedBytes = new AtomicLong();

    public Memory(long limitBytes, Path spillFolder) {
        this.limitBytes = limitBytes;
        this.spillFolder = spillFolder;
    }

    public long limitBytes() {
        return limitBytes;
    }

    /** False, with nothing reserved, if the caller must spill. */
    public boolean tryReserve(long bytes) {
        if (usedBytes.addAndGet(bytes) <= limitBytes) {
            return true;
        }
        release(bytes);
        return false;
    }

    public void release(long bytes) {
        usedBytes.addAndGet(-bytes);
    }

    public Path spillFolder() {
        return spillFolder;
    }

    public SpillFile newSpillFile() {
        return new SpillFile(spillFolder);
    }
}
