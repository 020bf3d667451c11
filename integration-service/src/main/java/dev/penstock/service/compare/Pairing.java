package dev.penstock.service.compare;

import dev.penstock.engine.batch.Batch;
import dev.penstock.engine.batch.LongVector;
import dev.penstock.engine.flow.Count;
import dev.penstock.engine.flow.Need;
import dev.penstock.engine.flow.Operator;
import dev.penstock.engine.flow.Worker;
import dev.penstock.expression.error.Failure;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Takes both sides' rows sorted by key, then by the other columns, then by side, and pairs them up. */
final class Pairing implements Operator {
    private static final int MOST_UNPAIRED = 100_000;

    private record Row(Batch batch, int index) {
        boolean holdsSame(Row other, int column) {
            return batch.column(column).holdsSame(index, other.batch.column(column), other.index);
        }

        boolean holdsSame(Row other, int from, int to) {
            int column = from;
            while (column < to && holdsSame(other, column)) {
                column++;
            }
            return column == to;
        }
    }

    private final List<String> names;
    private final int keyCount;
    private final int exampleCount;
    private final List<Row> left = new ArrayList<>();
    private final List<Row> right = new ArrayList<>();
    private final long[] byKind = new long[Differences.Kind.values().length];
    private final long[] byColumn;
    private final List<Differences.Example> examples = new ArrayList<>();
    private @Nullable Row last;
    private long same;

    /** @param names the keys first; one more column, after them all, is 0 for the left side */
    Pairing(List<String> names, int keyCount, int exampleCount) {
        this.names = names;
        this.keyCount = keyCount;
        this.exampleCount = exampleCount;
        byColumn = new long[names.size()];
    }

    @Override
    public Need need() {
        return Need.ONE_STREAM;
    }

    @Override
    public Worker worker(int input) {
        return (batch, out) -> {
            out.awaitTurn();
            LongVector sides = (LongVector) batch.column(names.size());
            for (int row = 0; row < batch.size(); row++) {
                take(new Row(batch, row), sides.get(row) == 0);
            }
            out.count(Count.OUT, batch.size());
        };
    }

    private void take(Row row, boolean isLeft) {
        if (last != null && !row.holdsSame(last, 0, keyCount)) {
            endKey();
        }
        last = row;
        if (!isLeft && !left.isEmpty() && row.holdsSame(left.getLast(), keyCount, names.size())) {
            left.removeLast();
            same++;
            return;
        }
        (isLeft ? left : right).add(row);
        if (left.size() + right.size() > MOST_UNPAIRED) {
            throw Failure.user("Over 100,000 rows share the key " + values(row, IntStream.range(0, keyCount))
                    + "; give a key that tells rows apart");
        }
    }

    private void endKey() {
        for (int i = 0; i < Math.max(left.size(), right.size()); i++) {
            Row one = i < left.size() ? left.get(i) : null;
            Row other = i < right.size() ? right.get(i) : null;
            int[] shown = IntStream.range(keyCount, names.size())
                    .filter(column -> one == null || other == null || !one.holdsSame(other, column))
                    .toArray();
            Differences.Kind kind = other == null
                    ? Differences.Kind.MISSING
                    : one == null ? Differences.Kind.EXTRA : Differences.Kind.DIFFERENT;
            if (kind == Differences.Kind.DIFFERENT) {
                IntStream.of(shown).forEach(column -> byColumn[column]++);
            }
            if (byKind[kind.ordinal()]++ < exampleCount) {
                examples.add(new Differences.Example(
                        kind,
                        values(last, IntStream.range(0, keyCount)),
                        values(one, IntStream.of(shown)),
                        values(other, IntStream.of(shown))));
            }
        }
        left.clear();
        right.clear();
    }

    private Map<String, @Nullable String> values(@Nullable Row row, IntStream columns) {
        Map<String, @Nullable String> values = new LinkedHashMap<>();
        if (row != null) {
            columns.forEach(column ->
                    values.put(names.get(column), row.batch().column(column).text(row.index())));
        }
        return values;
    }

    @Override
    public void finish(int input) {
        endKey();
    }

    Differences result(List<String> missingColumns, List<String> extraColumns) {
        Map<String, Long> columns = new LinkedHashMap<>();
        IntStream.range(0, names.size())
                .filter(column -> byColumn[column] > 0)
                .forEach(column -> columns.put(names.get(column), byColumn[column]));
        return new Differences(
                same,
                byKind[Differences.Kind.MISSING.ordinal()],
                byKind[Differences.Kind.EXTRA.ordinal()],
                byKind[Differences.Kind.DIFFERENT.ordinal()],
                columns,
                missingColumns,
                extraColumns,
                List.copyOf(examples));
    }
}
