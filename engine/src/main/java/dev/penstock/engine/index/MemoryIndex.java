package dev.penstock.engine.index;

import dev.penstock.engine.batch.Batch;
import dev.penstock.engine.batch.TextVector;
import dev.penstock.engine.batch.Vector;
import dev.penstock.engine.key.KeyEncoder;
import dev.penstock.engine.key.KeyTable;
import dev.penstock.engine.memory.Memory;
import dev.penstock.engine.sort.OneStreamSort;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A hash table of the equality keys, over columns in which each key's rows lie together. */
final class MemoryIndex extends Index {
    /** A column's text is one array. */
    private static final long MAX_COLUMN_BYTES = 480 << 20;

    private final Memory memory;
    private final KeyTable keys = new KeyTable();
    /** The bounds, then the stored columns. */
    private final Vector[] columns;
    /** For each of those, its part of every batch. They are joined once, at the end, since growing copies many times. */
    private final List<List<Vector>> parts;

    private final long[] partBytes;

    private final List<Integer> sizes = new ArrayList<>();
    private int[] keyOfRow = new int[16];
    private int size;
    private long reservedBytes;
    /** Where each key's rows start. Null if every key has one row, whose number is the key's. */
    private int @Nullable [] starts;

    private Vector[] stored = {};
    private @Nullable Bounds bounds;

    MemoryIndex(Layout layout, Memory memory) {
        super(layout);
        this.memory = memory;
        columns = Vector.of(layout.keptTypes.subList(1, layout.keptTypes.size()), 0);
        parts = Stream.<List<Vector>>generate(ArrayList::new)
                .limit(columns.length)
                .toList();
        partBytes = new long[columns.length];
    }

    /** The columns but the key, copied for {@link #add}. For any thread. */
    static Vector[] compact(Batch kept) {
        return IntStream.range(1, kept.width())
                .mapToObj(i -> kept.column(i).compact(kept.size()))
                .toArray(Vector[]::new);
    }

    void add(Batch kept, Vector[] copies) {
        int total = size + kept.size();
        if (total > keyOfRow.length) {
            keyOfRow = Arrays.copyOf(keyOfRow, total + total / 2);
        }
        int[] numbers = new int[kept.size()];
        keys.addAll((TextVector) kept.column(0), IntStream.range(0, kept.size()).toArray(), kept.size(), numbers);
        System.arraycopy(numbers, 0, keyOfRow, size, numbers.length);
        for (int i = 0; i < columns.length; i++) {
            parts.get(i).add(copies[i]);
            partBytes[i] += copies[i].retainedBytes() + 100;
        }
        sizes.add(kept.size());
        size = total;
    }

    private long retainedBytes() {
        return keys.retainedBytes()
                + 4L * keyOfRow.length * (2 + 6 * layout.relations.length)
                + LongStream.of(partBytes).sum()
                + LongStream.of(partBytes).max().orElse(0);
    }

    /** Whether the budget covers what it now holds. */
    boolean reserve() {
        long more = retainedBytes() - reservedBytes;
        boolean granted = LongStream.concat(
                                LongStream.of(partBytes),
                                LongStream.of(keys.keys().retainedBytes()))
                        .allMatch(bytes -> bytes < MAX_COLUMN_BYTES)
                && memory.tryReserve(more);
        reservedBytes += granted ? more : 0;
        return granted;
    }

    void release() {
        memory.release(reservedBytes);
        reservedBytes = 0;
    }

    /** In place of {@link #arranged}: gives the rows away, and frees each batch as it goes. */
    void drain(Consumer<Batch> consumer) {
        int from = 0;
        for (int batch = 0; batch < sizes.size(); batch++) {
            int count = sizes.get(batch);
            Vector[] kept = new Vector[columns.length + 1];
            kept[0] = keys.keys().select(Arrays.copyOfRange(keyOfRow, from, from + count), count);
            for (int i = 0; i < columns.length; i++) {
                kept[i + 1] = parts.get(i).set(batch, columns[i]);
            }
            consumer.accept(Batch.of(kept, count, 0));
            from += count;
        }
    }

    private Batch kept(int[] rows) {
        Vector[] kept = new Vector[columns.length + 1];
        int[] numbers = new int[rows.length];
        Arrays.setAll(numbers, i -> keyOfRow[rows[i]]);
        kept[0] = keys.keys().select(numbers, rows.length);
        for (int i = 0; i < columns.length; i++) {
            kept[i + 1] = columns[i].select(rows, rows.length);
        }
        return Batch.of(kept, rows.length, 0);
    }

    /** Ends the adding. */
    MemoryIndex arranged() {
        int boundCount = layout.relations.length;
        for (int i = 0; i < columns.length; i++) {
            columns[i] = Vector.concat(columns[i].type(), parts.get(i), 1);
            parts.get(i).clear();
        }
        layout.setMissing(Arrays.copyOfRange(columns, boundCount, columns.length), size);
        if (keys.size() < size) {
            int[] order = groupRows();
            Arrays.setAll(columns, i -> columns[i].select(order, i < boundCount ? size : size + 1));
        }
        keyOfRow = new int[0];
        stored = Arrays.copyOfRange(columns, boundCount, columns.length);
        bounds = boundCount == 0
                ? null
                : new Bounds(Arrays.copyOf(columns, boundCount, TextVector[].class), layout.relations, size);
        return this;
    }

    private int[] groupRows() {
        int[] from = new int[keys.size() + 1];
        for (int row = 0; row < size; row++) {
            from[keyOfRow[row] + 1]++;
        }
        Arrays.parallelPrefix(from, Integer::sum);
        int[] next = from.clone();
        int[] order = new int[size + 1];
        for (int row = 0; row < size; row++) {
            order[next[keyOfRow[row]]++] = row;
        }
        order[size] = size;
        KeyEncoder encoder = new KeyEncoder(layout.order);
        for (int key = 0; key < keys.size() && !layout.order.isEmpty(); key++) {
            if (from[key + 1] - from[key] > 1) {
                int[] rows = Arrays.copyOfRange(order, from[key], from[key + 1]);
                int[] sorted = OneStreamSort.order(encoder.encode(kept(rows)), rows.length);
                for (int i = 0; i < rows.length; i++) {
                    order[from[key] + i] = rows[sorted[i]];
                }
            }
        }
        starts = from;
        return order;
    }

    @Override
    Probe probe(Layout.Encoded values) {
        int[] from = starts;
        Bounds limits = bounds;
        int[] found = values.size() == 1
                ? new int[] {keys.find(values.equal(), 0)}
                : keys.findAll(values.equal(), values.size());
        return new Probe() {
            private int key(int row) {
                return values.canMatch(row) ? found[row] : KeyTable.ABSENT;
            }

            @Override
            public void search(int row, boolean backwards, IntPredicate visitor) {
                int key = key(row);
                if (key == KeyTable.ABSENT) {
                    return;
                }
                int low = from == null ? key : from[key];
                int high = from == null ? key + 1 : from[key + 1];
                if (limits != null) {
                    limits.search(low, high, values.bounds(), row, backwards, visitor);
                } else {
                    Bounds.visit(low, high, backwards, visitor);
                }
            }

            @Override
            public int first(int row, boolean backwards) {
                return from == null && limits == null ? only(row) : Probe.super.first(row, backwards);
            }

            @Override
            public int only(int row) {
                if (from != null || limits != null) {
                    return Probe.super.only(row);
                }
                int key = key(row);
                return key == KeyTable.ABSENT ? size : key;
            }

            @Override
            public Vector[] columns() {
                return stored;
            }

            @Override
            public int missing() {
                return size;
            }
        };
    }

    @Override
    public void close() {
        release();
    }
}
