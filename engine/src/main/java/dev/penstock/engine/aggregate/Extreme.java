package dev.penstock.engine.aggregate;

import dev.penstock.engine.batch.Batch;
import dev.penstock.engine.batch.Vector;
import dev.penstock.engine.key.ValueOrder;
import dev.penstock.expression.Type;
import dev.penstock.expression.function.GroupFunction;
import java.util.List;

/** MIN or MAX. */
final class Extreme extends Accumulator {
    private final Vector best;
    private final int direction;
    private int groupCount;

    Extreme(Type values, boolean greatest) {
        best = Vector.of(values, 0);
        direction = greatest ? 1 : -1;
    }

    @Override
    public void reserve(int groups) {
        best.reserve(groups);
        while (groupCount < groups) {
            best.setNull(groupCount++);
        }
    }

    @Override
    public void add(int group, Vector values, int row, long number, int sign) {
        if (best.isNull(group) || direction * ValueOrder.compare(values, row, best, group) > 0) {
            best.copy(group, values, row);
        }
    }

    @Override
    public void result(GroupFunction function, int group, Vector out, int row) {
        out.copy(row, best, group);
    }

    @Override
    List<Type> stateTypes() {
        return List.of(best.type());
    }

    @Override
    void save(int[] groups, List<Vector> columns) {
        columns.add(best.select(groups, groups.length));
    }

    @Override
    void merge(Batch states, int column, int[] groups) {
        Vector saved = states.column(column);
        for (int row = 0; row < states.size(); row++) {
            if (!saved.isNull(row)) {
                add(groups[row], saved, row, 0, 1);
            }
        }
    }

    @Override
    long retainedBytes() {
        return best.retainedBytes();
    }
}
