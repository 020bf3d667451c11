package dev.penstock.engine.lookup;

import dev.penstock.engine.batch.TimeVector;
import dev.penstock.engine.batch.Vector;
import dev.penstock.expression.Type;
import dev.penstock.expression.value.DateTime;
import dev.penstock.expression.value.Decimal;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a table does to the values of one column, which is no change to them.
 *
 * @param type a time's scale says how many digits of a second are kept
 */
record StoredForm(Type type, boolean padded) {
    /** Whether the table would hold the two values alike. */
    boolean isSame(Vector one, int row, Vector other, int otherRow) {
        if (one.holdsSame(row, other, otherRow)) {
            return true;
        }
        if (one instanceof TimeVector time && other instanceof TimeVector otherTime) {
            return type.scale() != Type.FREE
                    && !one.isNull(row)
                    && !other.isNull(otherRow)
                    && Math.floorDiv(time.micros(row), DateTime.SECOND)
                            == Math.floorDiv(otherTime.micros(otherRow), DateTime.SECOND)
                    && fraction(time, row) == fraction(otherTime, otherRow);
        }
        return padded && Objects.equals(unpadded(one.text(row)), unpadded(other.text(otherRow)));
    }

    private long fraction(TimeVector time, int row) {
        return (Math.floorMod(time.micros(row), DateTime.SECOND) * 1000 + time.nanos(row))
                / Decimal.ten(9 - type.scale());
    }

    private static @Nullable String unpadded(@Nullable String text) {
        if (text == null) {
            return null;
        }
        int end = text.length();
        while (end > 0 && text.charAt(end - 1) == ' ') {
            end--;
        }
        return text.substring(0, end);
    }
}
