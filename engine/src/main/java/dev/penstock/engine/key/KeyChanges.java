package dev.penstock.engine.key;

import dev.penstock.engine.batch.TextVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Finds where the key changes in rows that come in key order, across batches. */
public final class KeyChanges {
    private byte @Nullable [] last;

    /** For each row of the next batch, whether its key differs from that of the row before. */
    public boolean[] next(TextVector keys, int size) {
        boolean[] changes = new boolean[size];
        if (size == 0) {
            return changes;
        }
        changes[0] = last == null || !Arrays.equals(last, 0, last.length, keys.bytes(), keys.start(0), keys.end(0));
        for (int row = 1; row < size; row++) {
            changes[row] = !same(keys, row - 1, row);
        }
        last = Arrays.copyOfRange(keys.bytes(), keys.start(size - 1), keys.end(size - 1));
        return changes;
    }

    public static boolean same(TextVector keys, int one, int other) {
        return Arrays.equals(
                keys.bytes(), keys.start(one), keys.end(one), keys.bytes(), keys.start(other), keys.end(other));
    }
}
