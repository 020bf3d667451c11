package dev.penstock.engine.sort;

import dev.penstock.engine.batch.Batch;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Rows that stay where they are, and the order in which to take the first {@code size} of them. */
record Ordered(Batch rows, int[] order, int size) {
    static Ordered of(Batch rows) {
        int[] order = RadixSort.order(ExternalSort.keys(rows), ExternalSort.numbers(rows), rows.size());
        return new Ordered(rows, order, order.length);
    }

    /** Each batch is made when the stream reaches it. */
    Stream<Batch> batches(int batchRows) {
        return IntStream.range(0, Math.ceilDiv(size, batchRows)).mapToObj(index -> {
            int[] some = Arrays.copyOfRange(order, index * batchRows, Math.min(size, (index + 1) * batchRows));
            return rows.select(some, some.length);
        });
    }
}
