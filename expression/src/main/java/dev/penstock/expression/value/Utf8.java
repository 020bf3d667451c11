package dev.penstock.expression.value;

/** Walks well-formed UTF-8 without decoding it to a String. */
public final class Utf8 {
    private Utf8() {}

    public static boolean startsCharacter(byte value) {
        return value >= (byte) 0xC0;
    }

    public static boolean isBlank(byte value) {
        return value == ' ' || (value >= '\t' && value <= '\r');
    }

    public static int characters(byte[] bytes, int from, int to) {
        int count = 0;
        for (int at = from; at < to; at++) {
            count += startsCharacter(bytes[at]) ? 1 : 0;
        }
        return count;
    }

    /** The offset after so many characters, or {@code to} if there are fewer. */
    public static int skip(byte[] bytes, int from, int to, long characters) {
        if (characters >= to - from) {
            return to;
        }
        long left = characters;
        for (int at = from; at < to; at++) {
            if (startsCharacter(bytes[at]) && left-- <= 0) {
                return at;
            }
        }
        return to;
    }

    /** The offset so many characters before {@code to}, or {@code from} if there are fewer. */
    public static int back(byte[] bytes, int from, int to, long characters) {
        int at = to;
        for (long left = characters; left > 0 && at > from; ) {
            left -= startsCharacter(bytes[--at]) ? 1 : 0;
        }
        return at;
    }

    /** The offset after the character that starts here. */
    public static int next(byte[] bytes, int at, int to) {
        return bytes[at] >= 0 ? at + 1 : Math.min(to, at + Integer.numberOfLeadingZeros(~bytes[at] << 24));
    }

    public static int codePoint(byte[] bytes, int at, int to) {
        if (bytes[at] >= 0) {
            return bytes[at];
        }
        int end = next(bytes, at, to);
        int value = bytes[at] & (0x7F >> (end - at));
        for (int i = at + 1; i < end; i++) {
            value = value << 6 | (bytes[i] & 0x3F);
        }
        return value;
    }

    public static Text append(int codePoint, Text out) {
        if (codePoint < 0x80) {
            return out.appendByte(codePoint);
        }
        int more = codePoint < 0x800 ? 1 : codePoint < 0x10000 ? 2 : 3;
        out.appendByte(0xFF80 >> more | codePoint >> (6 * more));
        while (more-- > 0) {
            out.appendByte(0x80 | (codePoint >> (6 * more) & 0x3F));
        }
        return out;
    }

    public static boolean holds(Text set, int codePoint) {
        for (int at = set.start; at < set.end; at = next(set.bytes, at, set.end)) {
            if (codePoint(set.bytes, at, set.end) == codePoint) {
                return true;
            }
        }
        return false;
    }
}
