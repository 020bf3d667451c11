package dev.penstock.engine.flow;

import dev.penstock.engine.batch.Batch;

/** Takes batches for an operator, on one thread. */
@FunctionalInterface
public interface Worker {
    /** The batch is not empty. A passive step emits at most once for it, and only rows of it, in their order. */
    void process(Batch batch, Output out);

    /** Every batch of the chunk in hand has been processed. The chunk still has its turn, if it waited for it. */
    default void endChunk(Output out) {}
}
