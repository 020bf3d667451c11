package dev.penstock.engine.aggregate;

import dev.penstock.engine.batch.Batch;
import dev.penstock.engine.batch.LongVector;
import dev.penstock.engine.batch.RowType;
import dev.penstock.engine.batch.Vector;
import dev.penstock.expression.Type;
import dev.penstock.expression.function.GroupFunction;
import java.util.List;

/** The value of a group's first or last row. */
final class Pick extends Accumulator {
    private static final long NONE = 0;
    private static final long EARLIER_RUN = 1;
    private static final long THIS_RUN = 2;

    private final Vector picked;
    private final boolean last;
    private final boolean anyRow;
    private long[] places = {};

    /** @param anyRow take NULLs and delete rows too, as a port that is not aggregated does */
    Pick(Type values, boolean last, boolean anyRow) {
        picked = Vector.of(values, 0);
        this.last = last;
        this.anyRow = anyRow;
    }

    @Override
    public void reserve(int groups) {
        picked.reserve(groups);
        places = grown(places, groups);
    }

    @Override
    void add(Rows rows, Vector values) {
        // Starting from the wanted end copies at most one value for each group.
        for (int step = 0; step < rows.count(); step++) {
            int i = last ? rows.count() - 1 - step : step;
            int row = rows.rows()[i];
            if (anyRow || (!values.isNull(row) && rows.batch().rowType(row) != RowType.DELETE)) {
                add(rows.groups()[i], values, row, rows.firstNumber() + row, 1);
            }
        }
    }

    @Override
    public void add(int group, Vector values, int row, long number, int sign) {
        offer(group, values, row, THIS_RUN + number);
    }

    private void offer(int group, Vector values, int row, long place) {
        if (places[group] == NONE || (last ? place > places[group] : place < places[group])) {
            places[group] = place;
            picked.copy(group, values, row);
        }
    }

    @Override
    public void result(GroupFunction function, int group, Vector out, int row) {
        if (places[group] == NONE) {
            out.setNull(row);
        } else {
            out.copy(row, picked, group);
        }
    }

    @Override
    List<Type> stateTypes() {
        return List.of(picked.type(), Type.BIGINT);
    }

    @Override
    void save(int[] groups, List<Vector> columns) {
        columns.add(picked.select(groups, groups.length));
        columns.add(column(places, 1, 0, groups));
    }

    @Override
    void merge(Batch states, int column, int[] groups) {
        LongVector saved = (LongVector) states.column(column + 1);
        for (int row = 0; row < states.size(); row++) {
            if (saved.get(row) != NONE) {
                long place = states.position(row) == SavedGroups.NO_ROW ? EARLIER_RUN : saved.get(row);
                offer(groups[row], states.column(column), row, place);
            }
        }
    }

    @Override
    long retainedBytes() {
        return picked.retainedBytes() + 8L * places.length;
    }
}
