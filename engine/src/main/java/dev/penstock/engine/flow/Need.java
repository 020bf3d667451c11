package dev.penstock.engine.flow;

import java.util.List;

/** What an operator needs to see of its input to give the right answer, which decides how far it can be spread out. */
public sealed interface Need {
    Need ANY_ROWS = new AnyRows();
    Need ONE_STREAM = new OneStream();

    record AnyRows() implements Need {}

    /** All rows with equal values in these input columns, in order. */
    record RowsByKey(List<Integer> columns) implements Need {}

    /** All rows, in order. */
    record OneStream() implements Need {}
}
