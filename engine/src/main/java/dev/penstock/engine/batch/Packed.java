package dev.penstock.engine.batch;

import java.nio.ByteBuffer;

/** Selects from primitive arrays, and moves them to and from a buffer. */
final class Packed {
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

    static void put(ByteBuffer out, long[] values, int count) {
        out.asLongBuffer().put(values, 0, count);
        out.position(out.position() + count * Long.BYTES);
    }

    static void get(ByteBuffer in, long[] values, int count) {
        in.asLongBuffer().get(values, 0, count);
        in.position(in.position() + count * Long.BYTES);
    }
}
