package dev.penstock.engine.index;

import dev.penstock.engine.batch.Batch;
import dev.penstock.engine.batch.Vector;
import dev.penstock.engine.flow.Resources;
import dev.penstock.engine.key.KeyEncoder;
import dev.penstock.engine.sort.OneStreamSort;
import dev.penstock.expression.Type;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers the rows of an index: in memory while the budget allows, and through a sort onto disk beyond. */
public final class IndexBuilder implements AutoCloseable {

    private final Layout layout;
    private final Resources resources;
    private volatile @Nullable MemoryIndex inMemory;
    private final OneStreamSort sort;

    public IndexBuilder(Layout layout, Resources resources) {
        this.layout = layout;
        this.resources = resources;
        inMemory = new MemoryIndex(layout, resources.memory());
        sort = new OneStreamSort(
                layout.keptTypes,
                Stream.concat(Stream.of(KeyEncoder.Part.of(0, Type.BINARY)), layout.order.stream())
                        .toList(),
                resources);
    }

    /** From any thread. Rows count as added when {@code awaitTurn} returns, which must be for one thread at a time. */
    public void add(Batch rows, Runnable awaitTurn) {
        Batch kept = layout.keep(rows);
        Vector[] copies = inMemory == null ? null : MemoryIndex.compact(kept);
        awaitTurn.run();
        MemoryIndex held = inMemory;
        if (held == null || copies == null) {
            addKept(kept);
            return;
        }
        held.add(kept, copies);
        if (!held.reserve()) {
            spill();
        }
    }

    /** Only after {@link #spill}. */
    void addKept(Batch kept) {
        sort.add(kept);
    }

    /** Moves what it holds, and all that follows, out of memory. */
    void spill() {
        try (MemoryIndex held = inMemory) {
            inMemory = null;
            if (held != null) {
                held.release();
                held.drain(this::addKept);
            }
        }
    }

    /** The caller closes the index. */
    public Index build() {
        MemoryIndex held = inMemory;
        inMemory = null;
        if (held != null) {
            return held.arranged();
        }
        PagedIndex pages = new PagedIndex(layout, resources.memory().newSpillFile());
        try (sort) {
            sort.batches().forEachRemaining(pages::add);
            return pages.arranged();
        } catch (RuntimeException failure) {
            pages.close();
            throw failure;
        }
    }

    @Override
    public void close() {
        if (inMemory != null) {
            inMemory.close();
        }
        sort.close();
    }
}
