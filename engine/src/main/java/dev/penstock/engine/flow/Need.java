package dev.penstock.engine.flow;

import dev.penstock.engine.key.KeyEncoder;
import java.util.List;

/** What an operator needs to see of its input to give the right answer, which decides how far it can be spread out. */
public sealed interface Need {
    Need ANY_ROWS = new AnyRows();
    Need ONE_STREAM = new OneStream();

    record AnyRows() implements Need {}

    /** All rows with an equal key, in order. The key is of its input columns, and its rows leave in that key's order. */
    record RowsByKey(List<KeyEncoder.Part> key) implements Need {}

    /** All rows, in order. */
    record OneStream() implements Need {}
}
