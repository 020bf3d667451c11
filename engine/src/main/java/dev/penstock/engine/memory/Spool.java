package dev.penstock.engine.memory;

import dev.penstock.engine.batch.Batch;
import dev.penstock.expression.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps batches in the order given: in memory while the budget allows, and on disk beyond. */
public final class Spool implements AutoCloseable {
    private final List<Type> types;
    private final Memory memory;
    private final List<Supplier<byte[]>> batches = new ArrayList<>();
    private long reservedBytes;
    private @Nullable SpillFile file;

    public Spool(List<Type> types, Memory memory) {
        this.types = types;
        this.memory = memory;
    }

    public synchronized void add(Batch batch) {
        byte[] bytes = batch.encode();
        // A spool gains little from memory, so it leaves most of the budget to the steps that gain much.
        if (reservedBytes + bytes.length <= memory.limitBytes() / 4 && memory.tryReserve(bytes.length)) {
            reservedBytes += bytes.length;
            batches.add(() -> bytes);
            return;
        }
        SpillFile disk = file != null ? file : memory.newSpillFile();
        file = disk;
        SpillFile.Block block = disk.write(bytes, bytes.length);
        batches.add(() -> disk.read(block));
    }

    public synchronized int batchCount() {
        return batches.size();
    }

    public Batch batch(int index) {
        Supplier<byte[]> stored;
        synchronized (this) {
            stored = batches.get(index);
        }
        return Batch.decode(stored.get(), types);
    }

    /** Empties it. It may be filled again. */
    @Override
    public synchronized void close() {
        batches.clear();
        memory.release(reservedBytes);
        reservedBytes = 0;
        if (file != null) {
            file.close();
            file = null;
        }
    }
}
