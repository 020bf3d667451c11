package dev.penstock.engine.aggregate;

import dev.penstock.engine.batch.Batch;
import dev.penstock.engine.batch.LongVector;
import dev.penstock.engine.batch.Vector;
import dev.penstock.expression.Type;
import dev.penstock.expression.function.GroupFunction;
import java.util.List;

/** COUNT. */
final class Counter extends Accumulator {
    private final boolean subtracts;
    private long[] counts = {};

    Counter(boolean subtracts) {
        this.subtracts = subtracts;
    }

    @Override
    public boolean subtracts() {
        return subtracts;
    }

    @Override
    public void reserve(int groups) {
        counts = grown(counts, groups);
    }

    @Override
    public void add(int group, Vector values, int row, long number, int sign) {
        counts[group] += sign;
    }

    @Override
    public void result(GroupFunction function, int group, Vector out, int row) {
        ((LongVector) out).set(row, counts[group]);
    }

    @Override
    List<Type> stateTypes() {
        return List.of(Type.BIGINT);
    }

    @Override
    void save(int[] groups, List<Vector> columns) {
        columns.add(column(counts, 1, 0, groups));
    }

    @Override
    void merge(Batch states, int column, int[] groups) {
        LongVector saved = (LongVector) states.column(column);
        for (int row = 0; row < states.size(); row++) {
            counts[groups[row]] += saved.get(row);
        }
    }

    @Override
    long retainedBytes() {
        return 8L * counts.length;
    }
}
