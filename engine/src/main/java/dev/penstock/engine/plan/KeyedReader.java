package dev.penstock.engine.plan;

import dev.penstock.engine.batch.Batch;
import dev.penstock.engine.flow.Operator;
import dev.penstock.engine.flow.RowSource;
import java.util.function.Consumer;

/** Reads a table by key, as it was when the reader was opened. */
public interface KeyedReader extends AutoCloseable {
    void open();

    /** As {@link RowSource#isPadded}. */
    boolean isPadded(int column);

    /**
     * At least every row that has one of the keys, and no row twice. NULL equals NULL. Any thread may call this.
     *
     * @param keys a column for each key column, of the type in which that is read; keys may repeat
     */
    void read(Batch keys, Consumer<Batch> rows);

    /** As {@link Operator#cancel}. */
    default void cancel() {}

    /** May be called more than once, and without {@link #open}. */
    @Override
    void close();
}
