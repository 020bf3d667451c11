package dev.penstock.engine.window;

import dev.penstock.engine.batch.Batch;
import dev.penstock.engine.batch.LongVector;
import dev.penstock.engine.key.KeyChanges;
import dev.penstock.engine.key.KeyEncoder;
import dev.penstock.engine.memory.Memory;
import dev.penstock.engine.memory.Spool;
import dev.penstock.engine.sort.ExternalSort;
import dev.penstock.expression.Type;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A Window's rows in order, kept for reading at several places at once. */
final class SortedRows implements AutoCloseable {
    private final KeyEncoder group;
    private final int[] carriedColumns;
    private final Spool carried;
    private final Spool marks;
    private final Map<Integer, Spool> arguments = new HashMap<>();
    private final KeyChanges groupChanges = new KeyChanges();
    private final KeyChanges tieChanges = new KeyChanges();
    private long size;

    SortedRows(
            List<Type> types, KeyEncoder group, List<Integer> carried, Collection<Integer> arguments, Memory memory) {
        this.group = group;
        carriedColumns = carried.stream().mapToInt(Integer::intValue).toArray();
        this.carried = new Spool(carried.stream().map(types::get).toList(), memory);
        marks = new Spool(List.of(Type.BIGINT), memory);
        arguments.forEach(column -> this.arguments.put(column, new Spool(List.of(types.get(column)), memory)));
    }

    void add(Batch sorted) {
        boolean[] newGroup = groupChanges.next(group.encode(sorted), sorted.size());
        boolean[] newTie = tieChanges.next(ExternalSort.keys(sorted), sorted.size());
        long[] marked = new long[sorted.size()];
        Arrays.setAll(marked, row -> newGroup[row] ? Place.GROUP : newTie[row] ? Place.TIE : 0);
        marks.add(sorted.with(new LongVector(Type.BIGINT, marked)));
        carried.add(sorted.project(carriedColumns));
        arguments.forEach((column, spool) -> spool.add(sorted.with(sorted.column(column))));
        size += sorted.size();
    }

    Place start() {
        return new Place(marks, size);
    }

    int batchCount() {
        return carried.batchCount();
    }

    /** It has the carried columns. */
    Batch batch(int index) {
        return carried.batch(index);
    }

    Spool argument(int column) {
        return Objects.requireNonNull(arguments.get(column));
    }

    @Override
    public void close() {
        carried.close();
        marks.close();
        arguments.values().forEach(Spool::close);
    }
}
