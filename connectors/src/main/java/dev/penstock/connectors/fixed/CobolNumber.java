package dev.penstock.connectors.fixed;

import dev.penstock.connectors.format.Encoding;
import dev.penstock.expression.Kind;
import dev.penstock.expression.error.Loss;
import dev.penstock.expression.error.RowError;
import dev.penstock.expression.value.NumberText;
import dev.penstock.expression.value.Text;
import dev.penstock.model.Column;
import dev.penstock.model.file.Storage;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.HexFormat;
import java.util.Locale;

/** Reads and writes the numbers of one column in a COBOL {@link Storage}. For any thread. */
final class CobolNumber {
    private static final String PLUS = "{ABCDEFGHI";
    private static final String MINUS = "}JKLMNOPQR";
    /** What compilers on UNIX punch for a minus. */
    private static final String ASCII_MINUS = "pqrstuvwxy";

    private final Storage storage;
    private final int width;
    private final int scale;
    private final Encoding encoding;
    private final boolean ebcdic;
    private final byte blank;

    CobolNumber(Column column, int width, Encoding encoding) {
        this.width = width;
        this.encoding = encoding;
        storage = column.storage();
        scale = column.type().kind() == Kind.DECIMAL ? Math.max(0, column.type().scale()) : 0;
        ebcdic = encoding.encode("0")[0] == (byte) 0xF0;
        blank = encoding.encode(" ")[0];
    }

    /** Appends the number as plain text, or nothing for NULL: a field of blanks or low values, where those are no number. */
    void read(byte[] bytes, int from, int to, Text out) {
        boolean binary = storage == Storage.BINARY || storage == Storage.BINARY_UNSIGNED || storage == Storage.FLOAT;
        if (from == to || (!binary && (isAll(bytes, from, to, blank) || isAll(bytes, from, to, (byte) 0)))) {
            return;
        }
        int mark = out.end;
        boolean valid = to - from == width
                && switch (storage) {
                    case PACKED, PACKED_UNSIGNED -> readPacked(bytes, from, to, out);
                    case BINARY -> append(new BigDecimal(new BigInteger(bytes, from, width), scale), out);
                    case BINARY_UNSIGNED -> append(new BigDecimal(new BigInteger(1, bytes, from, width), scale), out);
                    case FLOAT -> readFloat(bytes, from, out);
                    case TEXT, DIGITS, ZONED, ZONED_LEADING, SIGN_FIRST, SIGN_LAST -> readDisplay(bytes, from, to, out);
                };
        if (!valid) {
            out.end = mark;
            throw new RowError(
                    Loss.NOT_A_NUMBER.name(),
                    "The bytes are not a number stored as " + storage.name().toLowerCase(Locale.ROOT),
                    HexFormat.of().formatHex(bytes, from, to));
        }
    }

    private static boolean isAll(byte[] bytes, int from, int to, byte value) {
        int at = from;
        while (at < to && bytes[at] == value) {
            at++;
        }
        return at == to;
    }

    private static boolean append(BigDecimal value, Text out) {
        out.append(value.toPlainString());
        return true;
    }

    private boolean readPacked(byte[] bytes, int from, int to, Text out) {
        int sign = bytes[to - 1] & 0xF;
        int digits = 2 * width - 1;
        begin(sign == 0xD || sign == 0xB, digits, out);
        for (int i = 0; i < digits; i++) {
            if (!appendDigit(bytes[from + i / 2] >> (i % 2 == 0 ? 4 : 0) & 0xF, digits - i, out)) {
                return false;
            }
        }
        return sign > 9;
    }

    private boolean readDisplay(byte[] bytes, int from, int to, Text out) {
        int signAt = storage == Storage.ZONED_LEADING || storage == Storage.SIGN_FIRST ? from : to - 1;
        boolean separate = storage == Storage.SIGN_FIRST || storage == Storage.SIGN_LAST;
        int sign = bytes[signAt] & 0xFF;
        boolean negative;
        int punched;
        if (separate) {
            negative = sign == (ebcdic ? 0x60 : '-');
            punched = negative || sign == (ebcdic ? 0x4E : '+') || sign == blank ? 0 : -1;
        } else if (ebcdic) {
            negative = sign >> 4 == 0xD || sign >> 4 == 0xB;
            punched = sign >= 0xA0 ? sign & 0xF : -1;
        } else {
            punched = Math.max(MINUS.indexOf(sign), ASCII_MINUS.indexOf(sign));
            negative = punched >= 0;
            punched = negative ? punched : sign >= '0' && sign <= '9' ? sign - '0' : PLUS.indexOf(sign);
        }
        int left = separate ? width - 1 : width;
        begin(negative, left, out);
        boolean leading = true;
        for (int at = from; at < to; at++) {
            if (separate && at == signAt) {
                continue;
            }
            leading &= bytes[at] == blank;
            int digit = leading ? 0 : at == signAt ? punched : (bytes[at] & 0xFF) - (ebcdic ? 0xF0 : '0');
            if (!appendDigit(digit, left--, out)) {
                return false;
            }
        }
        return punched >= 0;
    }

    private void begin(boolean negative, int digits, Text out) {
        if (negative) {
            out.appendByte('-');
        }
        if (scale > digits) {
            out.append("." + "0".repeat(scale - digits));
        }
    }

    private boolean appendDigit(int digit, int digitsLeft, Text out) {
        if (digitsLeft == scale) {
            out.appendByte('.');
        }
        out.appendByte('0' + digit);
        return digit >= 0 && digit <= 9;
    }

    private boolean readFloat(byte[] bytes, int from, Text out) {
        double fraction = new BigInteger(1, bytes, from + 1, width - 1).doubleValue();
        double value = Math.scalb(fraction, 4 * ((bytes[from] & 0x7F) - 64) - 8 * (width - 1));
        NumberText.appendExact(bytes[from] < 0 ? -value : value, out);
        return true;
    }

    /** Appends the field of a number that has no more places than its column. */
    void write(BigDecimal value, Text out) {
        if (storage == Storage.FLOAT) {
            writeFloat(value, out);
            return;
        }
        BigInteger unscaled = value.setScale(scale, RoundingMode.HALF_UP).unscaledValue();
        boolean negative = unscaled.signum() < 0;
        if (negative
                && (storage == Storage.DIGITS
                        || storage == Storage.PACKED_UNSIGNED
                        || storage == Storage.BINARY_UNSIGNED)) {
            throw doesNotFit(value);
        }
        byte[] field = switch (storage) {
            case BINARY, BINARY_UNSIGNED -> {
                if (unscaled.bitLength() + (storage == Storage.BINARY ? 1 : 0) > 8 * width) {
                    throw doesNotFit(value);
                }
                byte[] bytes = new byte[width];
                for (int i = 0; i < width; i++) {
                    bytes[i] = unscaled.shiftRight(8 * (width - 1 - i)).byteValue();
                }
                yield bytes;
            }
            case PACKED, PACKED_UNSIGNED ->
                HexFormat.of()
                        .parseHex(digits(unscaled, 2 * width - 1, value)
                                + (negative ? "d" : storage == Storage.PACKED ? "c" : "f"));
            case SIGN_FIRST -> encoding.encode((negative ? "-" : "+") + digits(unscaled, width - 1, value));
            case SIGN_LAST -> encoding.encode(digits(unscaled, width - 1, value) + (negative ? "-" : "+"));
            case TEXT, FLOAT, DIGITS -> encoding.encode(digits(unscaled, width, value));
            case ZONED, ZONED_LEADING -> punch(encoding.encode(digits(unscaled, width, value)), negative);
        };
        out.append(field, 0, field.length);
    }

    private byte[] punch(byte[] digits, boolean negative) {
        int at = storage == Storage.ZONED ? width - 1 : 0;
        int digit = digits[at] & 0xF;
        digits[at] = (byte) (ebcdic ? (negative ? 0xD0 : 0xC0) | digit : (negative ? MINUS : PLUS).charAt(digit));
        return digits;
    }

    private String digits(BigInteger unscaled, int count, BigDecimal value) {
        String digits = unscaled.abs().toString();
        if (digits.length() > count) {
            throw doesNotFit(value);
        }
        return "0".repeat(count - digits.length()) + digits;
    }

    private void writeFloat(BigDecimal value, Text out) {
        double size = Math.abs(value.doubleValue());
        int exponent = size == 0 ? -64 : Math.floorDiv(Math.getExponent(size), 4) + 1;
        if (exponent < -64 || exponent > 63) {
            throw doesNotFit(value);
        }
        long fraction = (long) Math.scalb(size, 8 * (width - 1) - 4 * exponent);
        out.appendByte((value.signum() < 0 ? 0x80 : 0) | (exponent + 64));
        for (int i = width - 2; i >= 0; i--) {
            out.appendByte((int) (fraction >> 8 * i));
        }
    }

    private RowError doesNotFit(BigDecimal value) {
        return new RowError(
                "FIELD_OVERFLOW",
                "The number does not fit " + width + " bytes stored as "
                        + storage.name().toLowerCase(Locale.ROOT),
                value.toPlainString());
    }
}
