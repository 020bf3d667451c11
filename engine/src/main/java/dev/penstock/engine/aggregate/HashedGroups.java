package dev.penstock.engine.aggregate;

import dev.penstock.engine.batch.Batch;
import dev.penstock.engine.batch.TextVector;
import dev.penstock.engine.flow.Resources;
import dev.penstock.engine.key.KeyTable;
import dev.penstock.engine.sort.ExternalSort;
import java.util.Arrays;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;

/**
 * Groups rows that come in any order, from any thread. The keys are spread over partitions with a lock each, so a group is
 * held once. A partition that outgrows the budget moves its states to a sort and starts afresh; in the end all do.
 */
final class HashedGroups implements AutoCloseable {
    private static final long MOST_PARTITION_BYTES = 128 << 20;

    private final class Partition {
        final ReentrantLock lock = new ReentrantLock();
        private KeyTable keys = new KeyTable();
        private GroupTable table = new GroupTable(layout);
        private long reservedBytes;

        void add(Accumulator.Rows rows, TextVector rowKeys, ExternalSort.Writer writer) {
            keys.addAll(rowKeys, rows.rows(), rows.count(), rows.groups());
            table.add(rows);
            long bytes = keys.retainedBytes() + table.retainedBytes();
            if (bytes == reservedBytes) {
                return;
            }
            if (bytes <= partitionBytes && resources.memory().tryReserve(bytes - reservedBytes)) {
                reservedBytes = bytes;
            } else {
                moveTo(writer);
            }
        }

        void moveTo(ExternalSort.Writer writer) {
            for (int from = 0; from < table.size(); from += Resources.BATCH_ROWS) {
                int to = Math.min(table.size(), from + Resources.BATCH_ROWS);
                writer.add(
                        table.states(from, to),
                        (TextVector) keys.keys().select(GroupTable.range(from, to), to - from),
                        0);
            }
            clear();
        }

        void clear() {
            keys = new KeyTable();
            table = new GroupTable(layout);
            resources.memory().release(reservedBytes);
            reservedBytes = 0;
        }
    }

    private final GroupTable.Layout layout;
    private final Resources resources;
    private final Partition[] partitions;
    private final long partitionBytes;
    private final ExternalSort states;

    HashedGroups(GroupTable.Layout layout, Resources resources) {
        this.layout = layout;
        this.resources = resources;
        partitions = new Partition[layout.keyTypes().isEmpty() ? 1 : Integer.highestOneBit(4 * resources.threads())];
        Arrays.setAll(partitions, index -> new Partition());
        partitionBytes = Math.min(MOST_PARTITION_BYTES, resources.memory().limitBytes() / partitions.length);
        states = new ExternalSort(layout.stateTypes(), resources);
    }

    /** Takes one thread's rows. */
    final class Feed {
        private final ExternalSort.Writer writer = states.writer();
        private final int[] counts = new int[partitions.length];
        private int[][] rows = new int[partitions.length][0];
        private int[] groups = {};

        void add(Batch batch, TextVector keys, long firstNumber) {
            deal(keys, batch.size());
            // The first round passes over the partitions that other threads are in.
            for (int round = 0; round < 2; round++) {
                for (int index = 0; index < partitions.length; index++) {
                    Partition partition = partitions[index];
                    if (counts[index] == 0 || (round == 0 && !partition.lock.tryLock())) {
                        continue;
                    }
                    if (round == 1) {
                        partition.lock.lock();
                    }
                    try {
                        partition.add(
                                new Accumulator.Rows(batch, firstNumber, rows[index], groups, counts[index]),
                                keys,
                                writer);
                    } finally {
                        counts[index] = 0;
                        partition.lock.unlock();
                    }
                }
            }
        }

        private void deal(TextVector keys, int size) {
            if (size > groups.length) {
                groups = new int[size + size / 4];
                rows = new int[partitions.length][groups.length];
            }
            for (int row = 0; row < size; row++) {
                int index = (int) (KeyTable.hash(keys, row) >>> 24) & (partitions.length - 1);
                rows[index][counts[index]++] = row;
            }
        }
    }

    /** Takes states that were made elsewhere. */
    ExternalSort.Writer writer() {
        return states.writer();
    }

    /** Once all rows are added: their states, where a group may have several. */
    ExternalSort finish() {
        Stream<Partition> all = Stream.of(partitions);
        boolean large = Stream.of(partitions).anyMatch(partition -> partition.table.size() > Resources.BATCH_ROWS);
        (large && resources.threads() > 1 ? all.parallel() : all).forEach(partition -> {
            ExternalSort.Writer writer = states.writer();
            partition.moveTo(writer);
            writer.flush();
        });
        return states;
    }

    @Override
    public void close() {
        Stream.of(partitions).forEach(Partition::clear);
        states.close();
    }
}
