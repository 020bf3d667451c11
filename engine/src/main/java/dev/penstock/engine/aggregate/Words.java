package dev.penstock.engine.aggregate;

import dev.penstock.engine.batch.TextVector;
import dev.penstock.expression.Type;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * The numbers that the accumulators keep for each group, side by side. With many groups, fetching a group from memory costs
 * more than all its arithmetic, so it should take one fetch and not one for each aggregate.
 */
final class Words {
    long[] array = {};
    /** How many each group has. */
    int stride;

    /** Before there is any group: gives each so many more, and says where they start. */
    int claim(int count) {
        stride += count;
        return stride - count;
    }

    void reserve(int groups) {
        if (groups * stride > array.length) {
            array = Arrays.copyOf(array, Math.max(groups, 2 * (array.length / stride)) * stride);
        }
    }

    /** The words of each of these groups as one binary value. */
    TextVector save(int from, int to) {
        int width = stride * Long.BYTES;
        byte[] bytes = new byte[(to - from) * width];
        ByteBuffer.wrap(bytes)
                .order(ByteOrder.LITTLE_ENDIAN)
                .asLongBuffer()
                .put(array, from * stride, (to - from) * stride);
        int[] starts = new int[to - from];
        int[] ends = new int[to - from];
        for (int row = 0; row < starts.length; row++) {
            starts[row] = row * width;
            ends[row] = starts[row] + width;
        }
        return new TextVector(Type.BINARY, bytes, starts, ends);
    }

    /** The reverse of {@link #save}: an array laid out as this one is, by row. */
    long[] load(TextVector saved, int rows) {
        long[] loaded = new long[rows * stride];
        ByteBuffer bytes = ByteBuffer.wrap(saved.bytes()).order(ByteOrder.LITTLE_ENDIAN);
        for (int row = 0; row < rows; row++) {
            for (int word = 0; word < stride; word++) {
                loaded[row * stride + word] = bytes.getLong(saved.start(row) + word * Long.BYTES);
            }
        }
        return loaded;
    }
}
