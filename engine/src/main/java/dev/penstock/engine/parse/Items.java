package dev.penstock.engine.parse;

import dev.penstock.engine.batch.TextVector;
import dev.penstock.engine.batch.Vector;
import dev.penstock.expression.Type;
import dev.penstock.expression.error.RowError;
import dev.penstock.expression.value.Text;
import java.util.Arrays;

/** The texts of the fields that a reader has found, a row for each item. */
final class Items {
    private final TextVector[] fields;
    private final boolean[] found;
    private int size;

    Items(int fieldCount, int capacity) {
        fields = new TextVector[fieldCount];
        Arrays.setAll(fields, field -> new TextVector(Type.STRING, capacity));
        found = new boolean[fieldCount];
    }

    int size() {
        return size;
    }

    Vector[] columns() {
        return fields;
    }

    /** Starts an item whose fields are all NULL. */
    void add() {
        for (TextVector field : fields) {
            field.reserve(size + 1);
            field.setNull(size);
        }
        Arrays.fill(found, false);
        size++;
    }

    /** Sets a field of the last item. */
    void set(int field, Text value) {
        if (found[field]) {
            throw new RowError("AMBIGUOUS_FIELD", "The text holds this field twice", value);
        }
        found[field] = true;
        fields[field].clearNull(size - 1);
        fields[field].set(size - 1, value);
    }

    /** Forgets the items of a text that turned out to be wrong. */
    void truncate(int newSize) {
        size = newSize;
    }
}
