package dev.penstock.expression.value;

/** Counts characters in well-formed UTF-8 without decoding it. */
public final class Utf8 {
    private Utf8() {}

    public static boolean startsCharacter(byte value) {
        return value >= (byte) 0xC0;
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
}
