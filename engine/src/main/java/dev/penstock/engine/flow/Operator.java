package dev.penstock.engine.flow;

import org.jspecify.annotations.Nullable;

/**
 * One step of one run. It owns no thread. Its constructor plans and compiles, and touches nothing outside; the run then
 * opens it, feeds each input in turn through workers, takes what rows remain, and closes it whatever happened.
 */
public interface Operator extends AutoCloseable {
    Need need();

    default void open() {}

    /** A worker for one thread. Workers run at the same time, except between {@link Output#awaitTurn} and their end. */
    Worker worker(int input);

    /** Every row of this input has been processed. */
    default void finish(int input) {}

    /** Whether, with its inputs finished, it would have other steps of its group finish theirs before it goes on. */
    default boolean awaitsOthers() {
        return false;
    }

    /** The rows to emit after all inputs have finished. A passive step has none. */
    default @Nullable RowSource remaining() {
        return null;
    }

    /** Called from another thread to break off a wait for the outside, such as a running statement. */
    default void cancel() {}

    /** May be called more than once, and without {@link #open}. */
    @Override
    default void close() {}
}
