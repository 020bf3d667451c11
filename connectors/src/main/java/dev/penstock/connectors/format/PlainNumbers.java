package dev.penstock.connectors.format;

import dev.penstock.expression.value.Decimal;

/** Reads the usual number, of up to 16 digits after an optional minus, with hardly a branch on its length. */
final class PlainNumbers {
    /** The field is something else, or has more places than were asked for. */
    static final long OTHER = Long.MIN_VALUE;

    private static final long ZEROS = Words.repeat('0');

    private PlainNumbers() {}

    /**
     * Gives the number times ten to the scale.
     *
     * @param points the decimal separator, repeated
     */
    static long scaled(byte[] bytes, int from, int to, long points, int scale) {
        int minus = bytes[from] == '-' ? 1 : 0;
        int size = to - from - minus;
        if (size < 1 || size > 16 || to < 16) {
            return OTHER;
        }
        long low = tail(bytes, to, Math.min(size, 8));
        long atPoint = ~((((low & Words.LOW) ^ points) + Words.LOW) | low) & Words.HIGH;
        int places = 0;
        long weight = 100_000_000;
        if (atPoint != 0 && points != 0 && size > 1) {
            // The digits before the point move up into its place.
            long before = (Long.lowestOneBit(atPoint) >>> 7) - 1;
            low = (low & before) << 8 | (low & ~(before << 8 | 0xFF)) | '0';
            places = 7 - (Long.numberOfTrailingZeros(atPoint) >>> 3);
            weight = 10_000_000;
        }
        long value = digits(low);
        if (size > 8 && value >= 0) {
            long high = digits(tail(bytes, to - 8, size - 8));
            value = high < 0 ? -1 : high * weight + value;
        }
        if (value < 0 || places > scale || size + scale - places > Decimal.LONG_DIGITS) {
            return OTHER;
        }
        return (value * Decimal.ten(scale - places) ^ -minus) + minus;
    }

    /** The last one to eight bytes before an offset, after as many zeros as fill a word. */
    private static long tail(byte[] bytes, int to, int size) {
        long kept = -1L << (64 - 8 * size);
        return (Words.get(bytes, to - 8) & kept) | (ZEROS & ~kept);
    }

    /** The value of eight digits, or -1. */
    private static long digits(long word) {
        long value = word - ZEROS;
        if (((word + (0x7F - '9') * Words.ONES | value) & Words.HIGH) != 0) {
            return -1;
        }
        value = (value * 10 + (value >>> 8)) & 0x00FF00FF00FF00FFL;
        value = (value * 100 + (value >>> 16)) & 0x0000FFFF0000FFFFL;
        return (value * 10_000 + (value >>> 32)) & 0xFFFFFFFFL;
    }
}
