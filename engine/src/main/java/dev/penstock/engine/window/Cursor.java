package dev.penstock.engine.window;

import dev.penstock.engine.batch.Batch;
import dev.penstock.engine.batch.Vector;
import dev.penstock.engine.memory.Spool;
import dev.penstock.expression.Type;

/** Reads a spool of one column forwards, holding one batch of it. */
final class Cursor {
    private final Spool spool;
    private Vector values = Vector.of(Type.BIGINT, 0);
    private int nextBatch;
    private long start;
    private long end;

    Cursor(Spool spool) {
        this.spool = spool;
    }

    /** Moves to a row, counted over all batches from 0, and gives its place in {@link #values}. It never goes back. */
    int seek(long row) {
        while (row >= end) {
            Batch batch = spool.batch(nextBatch++);
            values = batch.column(0);
            start = end;
            end += batch.size();
        }
        return (int) (row - start);
    }

    Vector values() {
        return values;
    }
}
