package dev.penstock.engine.aggregate;

import dev.penstock.engine.batch.RowType;
import dev.penstock.engine.batch.Vector;
import dev.penstock.engine.index.Rows;
import dev.penstock.expression.Type;
import dev.penstock.expression.function.GroupFunction;
import java.util.List;

/** The value of a group's first or last row. Its word is that row's place among all rows. */
final class Pick extends Accumulator {
    private static final long NONE = 0;
    private static final long EARLIER_RUN = 1;
    private static final long THIS_RUN = 2;

    private final Vector picked;
    private final boolean last;
    private final boolean anyRow;

    /** @param anyRow take NULLs and delete rows too, as a port that is not aggregated does */
    Pick(Type values, Words words, boolean last, boolean anyRow) {
        super(words, 1);
        picked = Vector.of(values, 0);
        this.last = last;
        this.anyRow = anyRow;
    }

    @Override
    void reserve(int groups) {
        picked.reserve(groups);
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
        if (words.array[at(group)] == NONE
                || (last ? place > words.array[at(group)] : place < words.array[at(group)])) {
            words.array[at(group)] = place;
            picked.copy(group, values, row);
        }
    }

    @Override
    public void result(GroupFunction function, int group, Vector out, int row) {
        if (words.array[at(group)] == NONE) {
            out.setNull(row);
        } else {
            out.copy(row, picked, group);
        }
    }

    @Override
    List<Type> columnTypes() {
        return List.of(picked.type());
    }

    @Override
    void save(int[] groups, List<Vector> columns) {
        columns.add(picked.select(groups, groups.length));
    }

    @Override
    void merge(States states, int column) {

        for (int row = 0; row < states.batch().size(); row++) {
            if (states.words()[at(row)] != NONE) {
                long place = states.batch().position(row) == SavedGroups.NO_ROW ? EARLIER_RUN : states.words()[at(row)];
                offer(states.groups()[row], states.batch().column(column), row, place);
            }
        }
    }

    @Override
    long retainedBytes() {
        return picked.retainedBytes();
    }
}
