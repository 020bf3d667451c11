package dev.penstock.spark;

import java.io.Serializable;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.spark.Partitioner;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import scala.Tuple2;

/** One stage of a session as an RDD, with a partition and a result for each task. */
final class Stage {
    /** A block's place in the shuffle is one long: its task, its dealer, and its number among that dealer's. */
    private static final int DEALER_BITS = 20;

    private static final int BLOCK_BITS = 23;

    private Stage() {}

    /** Takes a partition's one result. */
    static final class Result extends scala.runtime.AbstractFunction1<scala.collection.Iterator<String>, String>
            implements Serializable {
        @Override
        public String apply(scala.collection.Iterator<String> results) {
            return results.next();
        }
    }

    private static final class ByTask extends Partitioner {
        private final int tasks;

        ByTask(int tasks) {
            this.tasks = tasks;
        }

        @Override
        public int numPartitions() {
            return tasks;
        }

        @Override
        public int getPartition(Object place) {
            return (int) ((Long) place >>> (DEALER_BITS + BLOCK_BITS));
        }
    }

    static JavaRDD<String> results(
            JavaSparkContext spark, Broadcast<Work> work, List<String> dealers, List<String> tasks) {
        if (dealers.isEmpty()) {
            return spark.parallelize(tasks, tasks.size())
                    .map(share -> work.value().run(share, Collections.emptyIterator()));
        }
        if (Math.max(dealers.size(), tasks.size()) > 1 << DEALER_BITS) {
            throw new IllegalArgumentException("A shuffle cannot have over a million tasks; raise spark.taskBytes");
        }
        Broadcast<List<String>> shares = spark.broadcast(List.copyOf(tasks));
        return spark.parallelize(dealers, dealers.size())
                .flatMapToPair(share -> placed(work.value().deal(share), TaskContext.getPartitionId()))
                .repartitionAndSortWithinPartitions(new ByTask(tasks.size()))
                .values()
                .mapPartitions(blocks -> List.of(
                                work.value().run(shares.value().get(TaskContext.getPartitionId()), blocks))
                        .iterator());
    }

    private static Iterator<Tuple2<Long, byte[]>> placed(Iterator<Map.Entry<Integer, byte[]>> blocks, long dealer) {
        return new Iterator<>() {
            private long number;

            @Override
            public boolean hasNext() {
                return blocks.hasNext();
            }

            @Override
            public Tuple2<Long, byte[]> next() {
                if (number == 1 << BLOCK_BITS) {
                    throw new IllegalStateException("A task has too many rows to shuffle; lower spark.taskBytes");
                }
                Map.Entry<Integer, byte[]> block = blocks.next();
                long task = block.getKey();
                return new Tuple2<>((task << DEALER_BITS | dealer) << BLOCK_BITS | number++, block.getValue());
            }
        };
    }
}
