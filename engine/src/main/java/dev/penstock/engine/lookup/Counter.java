package dev.penstock.engine.lookup;

import dev.penstock.engine.batch.DecimalVector;
import dev.penstock.engine.batch.DoubleVector;
import dev.penstock.engine.batch.LongVector;
import dev.penstock.engine.batch.Vector;
import dev.penstock.expression.value.Decimal;
import java.math.BigDecimal;

/** Gives keys that count up from the highest in a number column. */
final class Counter {
    private long highest;

    void raise(Vector column, int size) {
        for (int row = 0; row < size; row++) {
            highest = Math.max(highest, get(column, row));
        }
    }

    void next(Vector column, int row) {
        set(column, row, ++highest);
    }

    /** NULL counts as 0. */
    static long get(Vector column, int row) {
        if (column.isNull(row)) {
            return 0;
        }
        return switch (column) {
            case LongVector longs -> longs.get(row);
            case DoubleVector doubles -> (long) doubles.get(row);
            default ->
                ((DecimalVector) column)
                        .get(row, new Decimal())
                        .toBigDecimal()
                        .toBigInteger()
                        .longValueExact();
        };
    }

    static void set(Vector column, int row, long value) {
        column.clearNull(row);
        switch (column) {
            case LongVector longs -> longs.set(row, value);
            case DoubleVector doubles -> doubles.set(row, (double) value);
            default ->
                ((DecimalVector) column)
                        .set(
                                row,
                                new Decimal()
                                        .set(BigDecimal.valueOf(value)
                                                .setScale(Math.max(
                                                        0, column.type().scale()))));
        }
    }
}
