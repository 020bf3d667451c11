package dev.penstock.engine.cluster;

import dev.penstock.engine.batch.Batch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Evenly spaced keys of some rows, from which the ranges of tasks are chosen.
 *
 * @param stride how many rows each stands for
 * @param first the first and the last key of all, where the rows must be sorted
 */
public record KeySample(List<byte[]> keys, long stride, byte @Nullable [] first, byte @Nullable [] last) {
    private static final int MOST_KEYS = 256;
    private static final int MOST_KEY_BYTES = 128;

    /** Takes batches in their order. */
    static final class Builder {
        private final Keys step;
        private final Function<Batch, Keys.Keyed> encoder;
        private List<byte[]> keys = new ArrayList<>();
        private long stride = 1;
        private long skip;
        private byte @Nullable [] first;
        private byte @Nullable [] last;

        Builder(Keys step) {
            this.step = step;
            encoder = step.encoder();
        }

        void add(Batch batch) {
            if (step.needsSorted) {
                requireSorted(encoder.apply(batch));
            }
            for (; skip < batch.size(); skip += stride) {
                Keys.Keyed one = encoder.apply(batch.select(new int[] {(int) skip}, 1));
                if (one.rows().size() > 0) {
                    byte[] key = one.key(0);
                    keys.add(Arrays.copyOf(key, Math.min(key.length, MOST_KEY_BYTES)));
                }
                if (keys.size() == MOST_KEYS) {
                    keys = IntStream.range(0, MOST_KEYS / 2)
                            .mapToObj(i -> keys.get(2 * i + 1))
                            .collect(Collectors.toCollection(ArrayList::new));
                    stride *= 2;
                }
            }
            skip -= batch.size();
        }

        private void requireSorted(Keys.Keyed keyed) {
            for (int row = 0; row < keyed.rows().size(); row++) {
                int order = last == null ? 1 : keyed.compare(row, last);
                if (order < 0) {
                    throw step.unsorted();
                }
                last = order > 0 ? keyed.key(row) : last;
                first = first == null ? last : first;
            }
        }

        KeySample build() {
            return new KeySample(keys, stride, first, last);
        }
    }

    /** Rising keys that part the rows into at most so many ranges of about equal size. */
    static List<byte[]> bounds(List<KeySample> samples, int ranges, Keys step) {
        TreeMap<byte[], Long> weights = new TreeMap<>(Arrays::compareUnsigned);
        byte[] before = {};
        for (KeySample sample : samples) {
            sample.keys.forEach(key -> weights.merge(key, sample.stride, Long::sum));
            if (sample.first != null && Arrays.compareUnsigned(sample.first, before) < 0) {
                throw step.unsorted();
            }
            before = sample.last != null ? sample.last : before;
        }
        double share = weights.values().stream().mapToDouble(Long::doubleValue).sum() / ranges;
        List<byte[]> bounds = new ArrayList<>();
        long passed = 0;
        for (Map.Entry<byte[], Long> entry : weights.entrySet()) {
            if (passed >= share * (bounds.size() + 1)) {
                bounds.add(entry.getKey());
            }
            passed += entry.getValue();
        }
        return bounds;
    }
}
