package dev.penstock.engine.index;

import dev.penstock.engine.batch.Batch;
import dev.penstock.engine.batch.TextVector;
import dev.penstock.engine.batch.Vector;
import dev.penstock.engine.flow.Resources;
import dev.penstock.engine.key.KeyTable;
import dev.penstock.expression.Type;
import dev.penstock.expression.check.Term;
import dev.penstock.model.step.Match;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The rows that a run has inserted into or changed in an index of equalities, which itself never changes. Past the budget
 * they go to disk in layers, and layers of like size are merged, so a search meets only a few. For one thread at a time.
 */
public final class ChangingRows implements AutoCloseable {
    private final Layout layout;
    /** Keeps a key's versions in the order of their making. */
    private final Layout layered;

    private final Resources resources;
    private final List<PagedIndex> layers = new ArrayList<>();
    private KeyTable keys = new KeyTable();
    private Vector[] recent;
    private long reservedBytes;

    public ChangingRows(Index original, Resources resources) {
        layout = original.layout;
        this.resources = resources;
        layered = new Layout(
                List.of(new Layout.Key(Type.BINARY, Match.Relation.EQUAL, false, false)),
                layout.stored.stream()
                        .map(type -> new Term.Constant(type, null))
                        .toList(),
                true,
                Layout.Order.AS_ADDED);
        recent = Vector.of(layout.stored, 16);
    }

    /** The changes under the keys of one batch. It lasts until the next is asked for. */
    public final class View {
        private final TextVector sought;
        private final List<Probe> older;

        private View(Layout.Encoded values) {
            sought = values.equal();
            older = layers.reversed().stream().map(layer -> layer.probe(values)).toList();
        }

        /** Adds the key's changed row to the given ones and gives its number there, or -1 if it has none. */
        public int copyTo(Rows rows, int row) {
            int key = keys.find(sought, row);
            if (key != KeyTable.ABSENT) {
                return rows.add(recent, key);
            }
            for (Probe layer : older) {
                int match = layer.first(row, true);
                if (match != layer.missing()) {
                    return rows.add(layer.columns(), match);
                }
            }
            return -1;
        }

        public void put(int row, Rows rows, int changed) {
            int key = keys.add(sought, row);
            for (int i = 0; i < recent.length; i++) {
                recent[i].reserve(key + 1);
                recent[i].copy(key, rows.column(i), changed);
            }
        }
    }

    /** @param values as for {@link Index#probe} */
    public View view(Batch values) {
        long more = keys.retainedBytes()
                + Stream.of(recent).mapToLong(Vector::retainedBytes).sum()
                - reservedBytes;
        if (resources.memory().tryReserve(more)) {
            reservedBytes += more;
        } else if (keys.size() >= 4 * resources.batchRows()) {
            spill();
        }
        return new View(layout.encode(values));
    }

    private void spill() {
        int first = layers.size();
        long rows = keys.size();
        while (first > 0 && layers.get(first - 1).rows() <= rows) {
            rows += layers.get(--first).rows();
        }
        List<PagedIndex> merged = layers.subList(first, layers.size());
        release();
        try (IndexBuilder builder = new IndexBuilder(layered, resources)) {
            builder.spill();
            merged.forEach(layer -> layer.forEachKept(builder::addKept));
            Batch all = Batch.of(
                    Stream.concat(Stream.of(keys.keys()), Stream.of(recent)).toArray(Vector[]::new), keys.size(), 0);
            for (int from = 0; from < all.size(); from += resources.batchRows()) {
                builder.addKept(all.range(from, Math.min(all.size(), from + resources.batchRows())));
            }
            merged.forEach(PagedIndex::close);
            merged.clear();
            layers.add((PagedIndex) builder.build());
        }
        keys = new KeyTable();
        recent = Vector.of(layout.stored, 16);
    }

    private void release() {
        resources.memory().release(reservedBytes);
        reservedBytes = 0;
    }

    @Override
    public void close() {
        release();
        layers.forEach(PagedIndex::close);
        layers.clear();
    }
}
