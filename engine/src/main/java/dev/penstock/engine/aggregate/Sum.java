package dev.penstock.engine.aggregate;

import dev.penstock.engine.batch.LongVector;
import dev.penstock.engine.batch.TextVector;
import dev.penstock.engine.batch.Vector;
import dev.penstock.expression.Kind;
import dev.penstock.expression.Type;
import dev.penstock.expression.function.GroupFunction;
import dev.penstock.expression.value.Text;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An exact total with its count. A few words hold each group's, and a BigDecimal takes whatever they cannot. */
abstract sealed class Sum extends Accumulator permits DecimalSum, DoubleSum {
    private static final int REST_BYTES = 120;

    private @Nullable BigDecimal[] rests = {};
    private int restCount;

    Sum(Words words, int count) {
        super(words, count);
    }

    static Sum of(Type values, Words words) {
        return values.kind() == Kind.DOUBLE ? new DoubleSum(words) : new DecimalSum(words);
    }

    abstract long count(int group);

    abstract BigDecimal wordsValue(int group);

    abstract void addSquare(int group, Vector values, int row, int sign);

    abstract void mergeWords(int group, long[] saved, int at);

    /** For a group with no rest. False if the total has to be computed the slow way. */
    abstract boolean putWords(int group, Vector out, int row);

    final void addRest(int group, BigDecimal value) {
        if (group >= rests.length) {
            rests = Arrays.copyOf(rests, words.array.length / words.stride);
        }
        BigDecimal rest = rests[group];
        restCount += rest == null ? 1 : 0;
        rests[group] = rest == null ? value : rest.add(value);
    }

    private @Nullable BigDecimal rest(int group) {
        return group < rests.length ? rests[group] : null;
    }

    final BigDecimal exact(int group) {
        BigDecimal rest = rest(group);
        return rest == null ? wordsValue(group) : wordsValue(group).add(rest);
    }

    @Override
    public final boolean subtracts() {
        return true;
    }

    @Override
    public final void result(GroupFunction function, int group, Vector out, int row) {
        if (function == GroupFunction.COUNT) {
            ((LongVector) out).set(row, count(group));
        } else if (count(group) == 0 && exact(group).signum() == 0) {
            out.setNull(row);
        } else if (rest(group) != null || !putWords(group, out, row)) {
            Numbers.put(exact(group), out, row);
        }
    }

    @Override
    final List<Type> columnTypes() {
        return List.of(Type.STRING);
    }

    @Override
    final void save(int[] groups, List<Vector> columns) {

        TextVector written = new TextVector(Type.STRING, groups.length);
        for (int i = 0; restCount > 0 && i < groups.length; i++) {
            BigDecimal rest = rest(groups[i]);
            if (rest != null) {
                written.set(i, Text.of(rest.toString()));
            }
        }
        columns.add(written);
    }

    @Override
    final void merge(States states, int column) {
        TextVector written = (TextVector) states.batch().column(column);
        for (int row = 0; row < states.batch().size(); row++) {
            mergeWords(states.groups()[row], states.words(), at(row));
            if (written.end(row) > written.start(row)) {
                addRest(
                        states.groups()[row],
                        new BigDecimal(written.get(row, new Text()).toString()));
            }
        }
    }

    @Override
    final long retainedBytes() {
        return 8L * rests.length + (long) REST_BYTES * restCount;
    }
}
