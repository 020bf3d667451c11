package dev.penstock.engine.plan;

import dev.penstock.engine.flow.Count;
import dev.penstock.engine.flow.Operator;
import dev.penstock.engine.flow.RowSource;
import dev.penstock.expression.error.Failure;
import org.jspecify.annotations.Nullable;

/** The engine's way to the outside. Asking for a reader or a writer touches nothing until it is opened. */
public interface Connectors {
    /** Its chunks count {@link Count#IN} themselves, and emit one column for each that was asked for. */
    RowSource reader(ReadRequest request);

    /**
     * For an uncached lookup. Null where rows cannot be asked for by key, as in a file or a query: they are then read whole.
     *
     * @param keyColumns numbers among the request's columns
     */
    default @Nullable KeyedReader keyedReader(ReadRequest request, int[] keyColumns, boolean ignoreCase) {
        return null;
    }

    /** Its one input has the request's columns. It counts as {@link Count#OUT} the rows that it has applied. */
    Operator writer(WriteRequest request);

    /**
     * The operator of an SQL or Stored Procedure step.
     *
     * @param connection the step's own choice: a name, $Source, or $Target, which null means too
     */
    default Operator caller(StepContext context, @Nullable String connection) {
        throw Failure.user("Step " + context.name() + " needs a database");
    }
}
