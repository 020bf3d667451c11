package dev.penstock.expression.function;

import dev.penstock.expression.Settings;
import dev.penstock.expression.error.Loss;
import dev.penstock.expression.error.LossGuard;
import dev.penstock.expression.error.RowError;
import dev.penstock.expression.function.Scalar.Scratch;
import dev.penstock.expression.value.DateTime;
import dev.penstock.expression.value.Decimal;
import dev.penstock.expression.value.NumberText;
import dev.penstock.expression.value.Text;
import dev.penstock.expression.value.Utf8;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.Locale;

/** The steps from one type to another. The checker chains them, and file readers call them too. */
public final class Conversions {
    private static final int DOUBLE_DIGITS = 15;

    private Conversions() {}

    public static long booleanToLong(boolean value) {
        return value ? 1 : 0;
    }

    public static Decimal longToDecimal(@Scratch Decimal out, long value) {
        return out.set(value, 0);
    }

    public static double longToDouble(long value) {
        return (double) value;
    }

    public static double decimalToDouble(Decimal value) {
        return value.toDouble();
    }

    /** For a number that is read or passed on, not computed: it may not have more digits than a double keeps. */
    public static double decimalToDoubleExactly(LossGuard guard, Decimal value) {
        double result = value.toDouble();
        return value.isCompact() && Math.abs(value.unscaled()) < Decimal.ten(DOUBLE_DIGITS)
                ? result
                : requireKept(guard, value.toBigDecimal(), result);
    }

    private static double requireKept(LossGuard guard, BigDecimal exact, double result) {
        if (BigDecimal.valueOf(Arithmetic.finite(result)).compareTo(exact) != 0) {
            guard.lose(Loss.DIGITS_LOST, exact, "a double keeps 15");
        }
        return result;
    }

    /** Takes the shortest digits that name the double, so 0.1 is 0.1. */
    public static Decimal doubleToDecimal(@Scratch Decimal out, double value) {
        for (int places = 0; places <= 6; places++) {
            double scaled = Math.rint(value * Decimal.ten(places));
            if (Math.abs(scaled) < 1e15 && scaled / Decimal.ten(places) == value) {
                return out.set((long) scaled, places);
            }
        }
        return out.set(BigDecimal.valueOf(Arithmetic.finite(value)));
    }

    public static long decimalToLong(@Scratch Decimal scratch, Decimal value) {
        scratch.round(value, 0);
        if (scratch.isCompact()) {
            return scratch.unscaled();
        }
        if (scratch.toBigDecimal().toBigInteger().bitLength() > 63) {
            throw new RowError("OVERFLOW", "The number is too large for a bigint", value);
        }
        return scratch.toBigDecimal().longValue();
    }

    /** Ties go away from zero. */
    public static long doubleToLong(double value) {
        if (value == (int) value) {
            return (int) value;
        }
        if (!(value >= -0x1p63 && value < 0x1p63)) {
            throw new RowError("OVERFLOW", "The number is too large for a bigint", value);
        }
        return value < 0 && value > -0x1p63 ? -Math.round(-value) : Math.round(value);
    }

    public static long fitWhole(long value, long max) {
        if (value > max || value < -max - 1) {
            throw new RowError(
                    "OVERFLOW", "The number is too large for its port (at most " + max + "). Widen the port", value);
        }
        return value;
    }

    public static Decimal fitDecimal(@Scratch Decimal out, Decimal value, long precision, long scale) {
        Decimal fitted = value.isCompact() && value.scale() == scale ? value : out.round(value, (int) scale);
        if (!fitted.hasWholeDigitsWithin((int) (precision - scale))) {
            throw new RowError(
                    "OVERFLOW",
                    "The number is too large for decimal(" + precision + "," + scale + "). Widen the port",
                    value);
        }
        return fitted;
    }

    /** Lets a number pass only if rounding it to so many places changes nothing. */
    public static Decimal requireScale(@Scratch Decimal scratch, LossGuard guard, Decimal value, long scale) {
        if (!(value.isCompact() && value.scale() <= scale)
                && scratch.round(value, (int) scale).compareTo(value) != 0) {
            guard.lose(Loss.DIGITS_LOST, value, scale + " after the point");
        }
        return value;
    }

    public static Decimal textToDecimal(@Scratch Decimal out, LossGuard guard, Text text) {
        if (NumberText.parsePadded(text, out)) {
            return out;
        }
        BigDecimal number = anyNumber(guard, text);
        if (guard.isAsPowerCenter()) {
            // It reads an exponent only into a double.
            BigDecimal mantissa =
                    NumberText.parseLeading(Text.of(text.toString().split("[eE]", 2)[0]));
            if (mantissa.compareTo(number) != 0) {
                guard.lose(Loss.NOT_A_NUMBER, text, "digits without an exponent");
                number = mantissa;
            }
        }
        if (out.set(number).toBigDecimal().compareTo(number) != 0) {
            guard.lose(Loss.DIGITS_LOST, text, "a decimal keeps 38");
        }
        return out;
    }

    public static double textToDouble(@Scratch Decimal scratch, LossGuard guard, Text text) {
        if (NumberText.parsePadded(text, scratch)) {
            return decimalToDoubleExactly(guard, scratch);
        }
        BigDecimal number = anyNumber(guard, text);
        return requireKept(guard, number, number.doubleValue());
    }

    static BigDecimal anyNumber(LossGuard guard, Text text) {
        BigDecimal number = NumberText.parse(text);
        if (number != null) {
            return number;
        }
        guard.lose(Loss.NOT_A_NUMBER, text, "digits with an optional sign, point and exponent");
        return NumberText.parseLeading(text);
    }

    public static boolean textToBoolean(Text text) {
        return switch (text.toString().strip().toLowerCase(Locale.ROOT)) {
            case "true", "t", "yes", "y", "1" -> true;
            case "false", "f", "no", "n", "0" -> false;
            default -> throw new RowError("INVALID_BOOLEAN", "The text is not true or false, yes or no, 1 or 0", text);
        };
    }

    public static Text longToText(@Scratch Text out, long value) {
        return NumberText.append(value, out.clear());
    }

    public static Text decimalToText(@Scratch Text out, Decimal value) {
        return NumberText.append(value, out.clear());
    }

    public static Text doubleToText(@Scratch Text out, Settings settings, double value) {
        return settings.doubles()
                ? NumberText.appendRounded(value, out.clear())
                : NumberText.appendExact(value, out.clear());
    }

    /** PowerCenter hands a double to a text port with 15 digits. The zeros that fill it up are no loss when cut. */
    public static Text doubleToPort(@Scratch Text out, LossGuard guard, double value, long length) {
        NumberText.appendRounded(value, out.clear());
        if (out.size() > length) {
            guard.lose(Loss.TEXT_CUT, out, length + " characters");
        }
        int digits = 0;
        boolean point = false;
        for (int at = 0; at < out.end; at++) {
            byte next = out.bytes[at];
            point |= next == '.';
            digits += next > '9' ? DOUBLE_DIGITS : next > '0' || (next == '0' && (digits > 0 || value == 0)) ? 1 : 0;
        }
        if (!point && digits < DOUBLE_DIGITS) {
            out.appendByte('.');
        }
        for (; digits < DOUBLE_DIGITS; digits++) {
            out.appendByte('0');
        }
        out.end = (int) Math.min(out.end, length);
        return out;
    }

    /** Trailing blanks that do not fit are no loss. */
    public static Text fitText(@Scratch Text out, LossGuard guard, Text text, long length) {
        int cut = Utf8.skip(text.bytes, text.start, text.end, length);
        for (int at = cut; at < text.end; at++) {
            if (text.bytes[at] != ' ') {
                guard.lose(Loss.TEXT_CUT, text, length + " characters");
                break;
            }
        }
        return cut == text.end ? text : out.view(text.bytes, text.start, cut);
    }

    public static Text fitBinary(@Scratch Text out, LossGuard guard, Text data, long length) {
        if (data.size() <= length) {
            return data;
        }
        guard.lose(Loss.TEXT_CUT, HexFormat.of().formatHex(data.toBytes()), length + " bytes");
        return out.view(data.bytes, data.start, data.start + (int) length);
    }

    public static DateTime fitDate(@Scratch DateTime out, LossGuard guard, DateTime value) {
        if (value.microOfDay() == 0 && value.nanos == 0) {
            return value;
        }
        guard.lose(Loss.TIME_DROPPED, value, "date");
        return out.set(value.day() * DateTime.DAY, 0);
    }
}
