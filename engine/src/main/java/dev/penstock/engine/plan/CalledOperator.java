package dev.penstock.engine.plan;

import dev.penstock.engine.batch.Batch;
import dev.penstock.engine.batch.Vector;
import dev.penstock.engine.flow.Operator;
import dev.penstock.expression.error.RowError;
import java.util.function.Function;

/** The operator of a step that expressions call. It is opened before its load-order group's rows move, and closed after. */
public interface CalledOperator extends Operator {
    /**
     * For one thread. It takes one row, with a column for each argument, gives the result in row 0, and may throw a
     * {@link RowError}. Unless the operator takes any rows, calls come one at a time and in row order.
     */
    Function<Batch, Vector> caller();

    /** One of the outputs of this thread's latest call, in row 0, where a call has several. */
    default Vector output(int number) {
        throw new UnsupportedOperationException();
    }
}
