package dev.penstock.engine.plan;

import dev.penstock.engine.flow.Operator;
import dev.penstock.engine.flow.RowSource;

/** The engine's way to the outside. Asking for a reader or a writer touches nothing until it is opened. */
public interface Connectors {
    /** Its chunks count {@link Count#IN} themselves, and emit one column for each that was asked for. */
    RowSource reader(ReadRequest request);

    /** Its one input has the request's columns. It counts as {@link Count#OUT} the rows that it has applied. */
    Operator writer(WriteRequest request);
}
