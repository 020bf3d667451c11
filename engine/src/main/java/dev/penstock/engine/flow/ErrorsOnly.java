package dev.penstock.engine.flow;

import dev.penstock.engine.batch.Batch;

/** An output for rows that are no part of the run's counts. It hears of their errors and ignores the rest. */
public interface ErrorsOnly extends Output {
    @Override
    default void emit(int group, Batch batch) {}

    @Override
    default void count(Count count, long amount) {}

    @Override
    default void reject(Batch input) {}

    @Override
    default void awaitTurn() {}

    @Override
    default void endTurn() {}

    @Override
    default long chunk() {
        return 0;
    }
}
