package dev.penstock.engine.flow;

import java.util.Iterator;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Rows that come from a file, a query, or a step that has held them back. */
public interface RowSource extends AutoCloseable {
    /** A part of the rows that any thread can decode and emit, beside other parts. */
    @FunctionalInterface
    interface Chunk {
        void read(Output out);
    }

    /** Called for a reader before any row of the run moves, so that a missing file or column is found early. */
    default void open() {}

    /** Whether the database pads this column of the batches with blanks, as it does CHAR. Known once it is open. */
    default boolean isPadded(int column) {
        return false;
    }

    /** Called by one thread at a time, so it should leave most work to the chunk. Null at the end. */
    @Nullable
    Chunk next();

    /** Whether the database stores an empty string as NULL, as Oracle does. */
    default boolean emptyIsNull() {
        return false;
    }

    /** As {@link Operator#cancel}. */
    default void cancel() {}

    /** May be called more than once, and without {@link #open}. */
    @Override
    default void close() {}

    /** So many chunks, each made by its number. */
    static RowSource of(int count, IntFunction<Chunk> chunks) {
        Iterator<Integer> numbers = IntStream.range(0, count).iterator();
        return () -> numbers.hasNext() ? chunks.apply(numbers.next()) : null;
    }
}
