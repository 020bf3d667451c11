package dev.penstock.engine.aggregate;

import dev.penstock.engine.batch.Vector;
import dev.penstock.engine.key.ValueOrder;
import dev.penstock.expression.Type;
import dev.penstock.expression.function.GroupFunction;
import java.util.List;

/** MIN or MAX of any type. */
final class Extreme extends Accumulator {
    private final Vector best;
    private final int direction;
    private int groupCount;

    Extreme(Type values, Words words, boolean greatest) {
        super(words, 0);
        best = Vector.of(values, 0);
        direction = greatest ? 1 : -1;
    }

    @Override
    void reserve(int groups) {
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
    List<Type> columnTypes() {
        return List.of(best.type());
    }

    @Override
    void save(int[] groups, List<Vector> columns) {
        columns.add(best.select(groups, groups.length));
    }

    @Override
    void merge(States states, int column) {
        Vector saved = states.batch().column(column);
        for (int row = 0; row < states.batch().size(); row++) {
            if (!saved.isNull(row)) {
                add(states.groups()[row], saved, row, 0, 1);
            }
        }
    }

    @Override
    long retainedBytes() {
        return best.retainedBytes();
    }
}
