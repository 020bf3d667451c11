package dev.penstock.connectors.database;

import static java.util.Objects.requireNonNull;

import dev.penstock.connectors.jdbc.SqlColumn;
import dev.penstock.engine.batch.RowType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Sorts changes into sets that can each be one statement. A change goes into the first wave after the last change to its
 * key. Where keys do not show which changes meet, nothing is moved past anything else.
 */
final class Waves {
    /** Fewer rows are not worth a statement of their own. */
    private static final int FEW = 32;

    /**
     * Changes of one kind for one statement.
     *
     * @param distinct no key comes twice
     */
    record Wave(byte rowType, int[] changes, boolean distinct) {}

    private record Place(int level, int rank, int statement, byte rowType) {}

    /** @param statement the same for instances whose inserts are one statement */
    private record Instance(int number, int table, int statement) {}

    private final ChangeSet set;
    private final boolean cascades;
    private final List<TableWriter> writers;
    private final Map<TableWriter, Instance> instances = new IdentityHashMap<>();

    Waves(ChangeSet set, List<TableWriter> writers, boolean cascades) {
        this.set = set;
        this.writers = writers;
        this.cascades = cascades;
        List<String> inserts =
                writers.stream().map(writer -> writer.statements().insertSql).toList();
        for (int i = 0; i < writers.size(); i++) {
            instances.put(
                    writers.get(i),
                    new Instance(i, ChangeSet.tableNumber(writers, writers.get(i)), inserts.indexOf(inserts.get(i))));
        }
    }

    List<Wave> of(int from, int to) {
        List<int[]> keys = sharedKeys(from, to);
        Map<Place, IntStream.Builder> places = new HashMap<>();
        // Each key's last level, doubled, plus one if that change was an insert.
        Map<Long, Integer> levels = new HashMap<>();
        Place last = new Place(0, 0, -1, RowType.INSERT);
        int floor = 0;
        int top = 0;
        for (int change = from; change < to; change++) {
            TableWriter writer = set.writer(change);
            Instance instance = requireNonNull(instances.get(writer));
            byte type = set.rowType(change);
            boolean inserts = type == RowType.INSERT;
            int statement = inserts ? instance.statement() : instance.number();
            boolean barrier = keys == null
                    ? statement != last.statement()
                            || type != last.rowType()
                            || (type == RowType.UPSERT && writer.hasOverride())
                    : cascades && (type == RowType.DELETE) != (last.rowType() == RowType.DELETE);
            floor = barrier ? top + 1 : floor;
            int level = floor;
            int[] key = keys != null ? keys.get(instance.number()) : writer.keys;
            if (key.length > 0) {
                long hash = LooseKeys.hash(set.batch(change), set.row(change), key) * 31 + instance.table();
                Integer before = levels.get(hash);
                level = before == null ? floor : Math.max(floor, before / 2 + (inserts && before % 2 == 1 ? 0 : 1));
                levels.put(hash, 2 * level + (inserts ? 1 : 0));
            }
            floor = keys == null ? level : floor;
            top = Math.max(top, level);
            last = new Place(level, ChangeSet.rank(instance.table(), type), statement, type);
            places.computeIfAbsent(last, place -> IntStream.builder()).add(change);
        }
        return inOrder(places);
    }

    /** For each instance, the columns by which its table's rows are changed. Null if there is no one such key. */
    private @Nullable List<int[]> sharedKeys(int from, int to) {
        Set<TableWriter> changing = new HashSet<>();
        IntStream.range(from, to)
                .filter(change -> set.rowType(change) != RowType.INSERT)
                .forEach(change -> changing.add(set.writer(change)));
        if (changing.stream().anyMatch(TableWriter::hasOverride)) {
            return null;
        }
        int[][] keys = new int[writers.size()][];
        for (int i = 0; i < keys.length; i++) {
            TableWriter writer = writers.get(i);
            List<List<SqlColumn>> used = changing.stream()
                    .filter(other -> other.table().sql().equals(writer.table().sql()))
                    .map(other -> IntStream.of(other.keys)
                            .mapToObj(other.statements().columns::get)
                            .toList())
                    .distinct()
                    .toList();
            keys[i] = used.stream()
                    .flatMap(List::stream)
                    .mapToInt(writer.statements().columns::indexOf)
                    .toArray();
            if (used.size() > 1) {
                return null;
            }
            // A row whose key the database will make up is not one that later changes can name.
            keys[i] = IntStream.of(keys[i]).anyMatch(column -> column < 0) ? new int[0] : keys[i];
        }
        return List.of(keys);
    }

    private static List<Wave> inOrder(Map<Place, IntStream.Builder> places) {
        List<Place> order = places.keySet().stream()
                .sorted(Comparator.comparingInt(Place::level)
                        .thenComparingInt(Place::rank)
                        .thenComparingInt(Place::statement))
                .toList();
        List<int[]> changes = order.stream()
                .map(place -> requireNonNull(places.get(place)).build().toArray())
                .toList();
        List<Wave> waves = new ArrayList<>();
        for (int start = 0, end; start < order.size(); start = end) {
            Place place = order.get(start);
            end = start + 1;
            // A key that changes again and again leaves a trail of small waves, which one batch runs in order.
            while (end < order.size()
                    && place.rowType() != RowType.UPSERT
                    && order.get(end).rowType() == place.rowType()
                    && order.get(end).statement() == place.statement()
                    && changes.get(end - 1).length < FEW) {
                end++;
            }
            waves.add(new Wave(
                    place.rowType(),
                    changes.subList(start, end).stream()
                            .flatMapToInt(IntStream::of)
                            .toArray(),
                    end == start + 1));
        }
        return waves;
    }
}
