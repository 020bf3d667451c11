package dev.penstock.expression.function;

import dev.penstock.expression.value.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The constants of a DECODE or an IN, found by value or by place in one step. Immutable. */
public final class ConstantList {
    private final @Nullable Object[] values;
    private final long[] keys;

    /** Open addressing. Each slot holds a place from 1, or 0. */
    private final int[] slots;

    /** The places boxed ahead, since a place that may be NULL is returned as an object. */
    private final @Nullable Long[] places;

    public ConstantList(List<@Nullable Object> constants) {
        values = constants.toArray();
        keys = new long[values.length];
        slots = new int[Integer.highestOneBit(values.length) * 8];
        places = new Long[values.length + 1];
        for (int i = 0; i < values.length; i++) {
            keys[i] = switch (values[i]) {
                case Long whole -> whole;
                case Double number -> key(number);
                case Text text -> key(text);
                case null, default -> i;
            };
            int slot = slot(keys[i], values[i] instanceof Text text ? text : null);
            slots[slot] = slots[slot] == 0 ? i + 1 : slots[slot];
            places[i + 1] = i + 1L;
        }
    }

    private static long key(double number) {
        return Double.doubleToLongBits(number + 0.0);
    }

    private static long key(Text text) {
        long hash = 0;
        for (int at = text.start; at < text.end; at++) {
            hash = hash * 257 + text.bytes[at];
        }
        return hash;
    }

    /** The slot that holds the value, or the free one where it would be. */
    private int slot(long key, @Nullable Text text) {
        int slot = (int) ((key ^ key >>> 32) * 0x9E3779B97F4A7C15L >>> 33) & (slots.length - 1);
        for (int place = slots[slot]; place != 0; place = slots[slot]) {
            if (keys[place - 1] == key
                    && (text == null || (values[place - 1] instanceof Text other && text.sameAs(other)))) {
                break;
            }
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }

    @Scalar(name = "position")
    public static @Nullable Long position(ConstantList list, long value) {
        return list.places[list.slots[list.slot(value, null)]];
    }

    @Scalar(name = "position")
    public static @Nullable Long position(ConstantList list, double value) {
        return position(list, key(value));
    }

    @Scalar(name = "position")
    public static @Nullable Long position(ConstantList list, Text value) {
        return list.places[list.slots[list.slot(key(value), value)]];
    }

    /** Turns a position from 1 into a place from 0. Any other position is the last place. */
    @Scalar(name = "place")
    public static long place(long position, long count) {
        return position >= 1 && position < count ? position - 1 : count - 1;
    }

    @Scalar(name = "element")
    public static @Nullable Object element(ConstantList list, long place) {
        return list.values[(int) place];
    }
}
