package dev.penstock.engine.aggregate;

import dev.penstock.engine.batch.Batch;
import dev.penstock.engine.batch.LongVector;
import dev.penstock.engine.batch.RowType;
import dev.penstock.engine.batch.Vector;
import dev.penstock.expression.Type;
import dev.penstock.expression.function.GroupFunction;
import java.util.Arrays;
import java.util.List;

/**
 * One aggregate's state for many groups, numbered from 0. States can be written out as columns and merged again, and the
 * result never depends on the order in which rows or states arrive.
 */
public abstract class Accumulator {
    /** Gives a row's value to a group. */
    record Rows(Batch batch, long firstNumber, int[] rows, int[] groups, int count) {}

    /** For the aggregates that a Window has. One accumulator of SUM also answers COUNT. */
    public static Accumulator of(GroupFunction function, Type values) {
        return switch (function) {
            case COUNT -> new Counter(true);
            case SUM -> Sum.of(values);
            case VARIANCE, STDDEV -> new Spread(values);
            case MIN, MAX -> new Extreme(values, function == GroupFunction.MAX);
            case FIRST, LAST -> new Pick(values, function == GroupFunction.LAST, false);
            default -> throw new IllegalArgumentException(function.name());
        };
    }

    /** Whether {@link #add} can take a value out again. */
    public boolean subtracts() {
        return false;
    }

    /** Makes room for so many groups. */
    public abstract void reserve(int groups);

    /**
     * @param number rises with the order of the rows
     * @param sign 1, or -1 to take the value out
     */
    public abstract void add(int group, Vector values, int row, long number, int sign);

    /** Sets a row that has not been set. */
    public abstract void result(GroupFunction function, int group, Vector out, int row);

    /** Skips NULLs. A delete row is taken out where that is possible, and is otherwise skipped. */
    void add(Rows rows, Vector values) {
        Batch batch = rows.batch();
        for (int i = 0; i < rows.count(); i++) {
            int row = rows.rows()[i];
            int sign = batch.rowType(row) == RowType.DELETE ? -1 : 1;
            if (!values.isNull(row) && (sign > 0 || subtracts())) {
                add(rows.groups()[i], values, row, rows.firstNumber() + row, sign);
            }
        }
    }

    abstract List<Type> stateTypes();

    /** Adds the state columns of the given groups. */
    abstract void save(int[] groups, List<Vector> columns);

    /** Merges each row of the states, whose columns start at the given one, into its group. */
    abstract void merge(Batch states, int column, int[] groups);

    abstract long retainedBytes();

    static long[] grown(long[] words, int length) {
        return length <= words.length ? words : Arrays.copyOf(words, Math.max(length, words.length + words.length / 2));
    }

    /** One of the words that each group has. */
    static LongVector column(long[] words, int stride, int offset, int[] groups) {
        long[] values = new long[groups.length];
        for (int i = 0; i < groups.length; i++) {
            values[i] = words[groups[i] * stride + offset];
        }
        return new LongVector(Type.BIGINT, values);
    }
}
