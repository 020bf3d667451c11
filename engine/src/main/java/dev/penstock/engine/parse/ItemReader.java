package dev.penstock.engine.parse;

import dev.penstock.expression.value.Text;

/** Finds the items of a text, and their fields. It belongs to one thread. */
interface ItemReader {
    /** @throws RowError if the text is not in the reader's notation */
    void read(Text text, Items items);
}
