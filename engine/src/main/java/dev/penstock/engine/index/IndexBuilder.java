package dev.penstock.engine.index;

import dev.penstock.engine.batch.Batch;
import dev.penstock.engine.flow.Resources;
import dev.penstock.engine.key.KeyEncoder;
import dev.penstock.engine.sort.OneStreamSort;
import dev.penstock.expression.Type;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers the rows of an index: in memory while the budget allows, and through a sort onto disk beyond. */
public final class IndexBuilder implements AutoCloseable {
    /** A column's text is one array, which must be able to grow once more. */
    private static final long MAX_BYTES = 1L << 30;

    private final Layout layout;
    private final Resources resources;
    private @Nullable MemoryIndex inMemory;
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
        Layout.Encoded keys = layout.encode(rows);
        awaitTurn.run();
        addKept(layout.keep(rows, keys));
    }

    void addKept(Batch kept) {
        MemoryIndex held = inMemory;
        if (held == null) {
            sort.add(kept);
            return;
        }
        held.add(kept);
        if (held.retainedBytes() > MAX_BYTES || !held.reserve()) {
            spill();
        }
    }

    /** Moves what it holds, and all that follows, out of memory. */
    void spill() {
        try (MemoryIndex held = inMemory) {
            inMemory = null;
            if (held != null) {
                held.release();
                held.forEachKept(resources.batchRows(), this::addKept);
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
