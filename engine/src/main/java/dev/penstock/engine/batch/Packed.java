package dev.penstock.engine.batch;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Selects from primitive arrays, and moves them to and from a buffer. */
final class Packed {
    /** What {@link #put} writes beyond 8 bytes a value, at most. */
    static final int HEADER = 9;

    static final int PADDING = 8;
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private Packed() {}

    static long[] select(long[] values, int[] rows, int count) {
        long[] selected = new long[count];
        for (int i = 0; i < count; i++) {
            selected[i] = values[rows[i]];
        }
        return selected;
    }

    static int[] select(int[] values, int[] rows, int count) {
        int[] selected = new int[count];
        for (int i = 0; i < count; i++) {
            selected[i] = values[rows[i]];
        }
        return selected;
    }

    static byte[] select(byte[] values, int[] rows, int count) {
        byte[] selected = new byte[count];
        for (int i = 0; i < count; i++) {
            selected[i] = values[rows[i]];
        }
        return selected;
    }

    /** Writes the least value, then each value's distance from it in as few bytes as the greatest needs. */
    static void put(ByteBuffer out, long[] values, int count) {
        long least = Long.MAX_VALUE;
        long greatest = Long.MIN_VALUE;
        for (int i = 0; i < count; i++) {
            least = Math.min(least, values[i]);
            greatest = Math.max(greatest, values[i]);
        }
        int width = (71 - Long.numberOfLeadingZeros(greatest - least)) / 8;
        out.putLong(least).put((byte) width);
        byte[] bytes = out.array();
        int start = out.position();
        for (int i = 0; i < count; i++) {
            LONGS.set(bytes, start + i * width, values[i] - least);
        }
        out.position(start + count * width);
    }

    /** The buffer has {@link #PADDING} after its last value. */
    static void get(ByteBuffer in, long[] values, int count) {
        long least = in.getLong();
        int width = in.get();
        long mask = width == Long.BYTES ? -1 : (1L << 8 * width) - 1;
        byte[] bytes = in.array();
        int start = in.position();
        for (int i = 0; i < count; i++) {
            values[i] = least + ((long) LONGS.get(bytes, start + i * width) & mask);
        }
        in.position(start + count * width);
    }
}
