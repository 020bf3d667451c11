package dev.penstock.expression.function;

import dev.penstock.expression.error.LossGuard;
import dev.penstock.expression.error.RowError;
import dev.penstock.expression.function.Scalar.Default;
import dev.penstock.expression.function.Scalar.Scratch;
import dev.penstock.expression.value.Decimal;
import dev.penstock.expression.value.NumberText;
import dev.penstock.expression.value.Text;

/** The functions that turn a value into a number. */
public final class Casts {
    private Casts() {}

    @Scalar(
            name = "TO_BIGINT",
            doc =
                    "The value as a whole number of 64 bits, rounded, or cut if `truncate` is true. Text that is not wholly a number is a row error; as PowerCenter it gives its leading digits, or 0.",
            examples = {
                "TO_BIGINT('9007199254740993') => 9007199254740993",
                "TO_BIGINT(-41.7, TRUE) => -41",
                "TO_BIGINT('N/A') fails NOT_A_NUMBER"
            })
    public static long toBigint(@Scratch Decimal scratch, Decimal value, @Default("0") boolean truncate) {
        return Conversions.decimalToLong(scratch, truncate ? Rounding.trunc(scratch, value, 0) : value);
    }

    @Scalar(name = "TO_BIGINT")
    public static long toBigint(double value, @Default("0") boolean truncate) {
        return Conversions.doubleToLong(truncate ? Rounding.trunc(value, 0) : value);
    }

    @Scalar(name = "TO_BIGINT")
    public static long toBigint(@Scratch Decimal scratch, LossGuard guard, Text value, @Default("0") boolean truncate) {
        return toBigint(scratch, Conversions.textToDecimal(scratch, guard, value), truncate);
    }

    @Scalar(
            name = "TO_INTEGER",
            doc = "As TO_BIGINT, in 32 bits.",
            examples = {"TO_INTEGER(' 41.7') => 42", "TO_INTEGER(3000000000) fails OVERFLOW"})
    public static long toInteger(@Scratch Decimal scratch, Decimal value, @Default("0") boolean truncate) {
        return integer(toBigint(scratch, value, truncate));
    }

    @Scalar(name = "TO_INTEGER")
    public static long toInteger(double value, @Default("0") boolean truncate) {
        return integer(toBigint(value, truncate));
    }

    @Scalar(name = "TO_INTEGER")
    public static long toInteger(
            @Scratch Decimal scratch, LossGuard guard, Text value, @Default("0") boolean truncate) {
        return integer(toBigint(scratch, guard, value, truncate));
    }

    private static long integer(long value) {
        if (value != (int) value) {
            throw new RowError("OVERFLOW", "The number is too large for TO_INTEGER; use TO_BIGINT", value);
        }
        return value;
    }

    @Scalar(
            name = "TO_DECIMAL",
            doc = "The value as an exact number, rounded to the scale if one is given. Text is read as by TO_BIGINT.",
            examples = {"TO_DECIMAL('27.4567', 2) => 27.46", "TO_DECIMAL(0.1e0) => 0.1", "TO_DECIMAL(5, 2) => 5.00"})
    public static Decimal toDecimal(Decimal value) {
        return value;
    }

    @Scalar(name = "TO_DECIMAL")
    public static Decimal toDecimal(@Scratch Decimal out, Decimal value, long scale) {
        if (scale < 0 || scale > Decimal.MAX_DIGITS) {
            throw new RowError("INVALID_ARGUMENT", "A scale is from 0 to 38", scale);
        }
        return out.round(value, (int) scale);
    }

    @Scalar(name = "TO_DECIMAL")
    public static Decimal toDecimal(@Scratch Decimal out, LossGuard guard, Text value) {
        return Conversions.textToDecimal(out, guard, value);
    }

    @Scalar(name = "TO_DECIMAL")
    public static Decimal toDecimal(@Scratch Decimal out, LossGuard guard, Text value, long scale) {
        return toDecimal(out, Conversions.textToDecimal(out, guard, value), scale);
    }

    @Scalar(
            name = "TO_FLOAT",
            doc = "The value as a double. Text is read as by TO_BIGINT.",
            examples = "TO_FLOAT('-2.5e+3') => -2500")
    public static double toFloat(double value) {
        return value;
    }

    @Scalar(name = "TO_FLOAT")
    public static double toFloat(@Scratch Decimal scratch, LossGuard guard, Text value) {
        return NumberText.parsePadded(value, scratch)
                ? scratch.toDouble()
                : Arithmetic.finite(Conversions.anyNumber(guard, value).doubleValue());
    }

    @Scalar(
            name = "IS_NUMBER",
            doc = "Whether the text is a number: blanks around it, a sign, digits with a point, an exponent.",
            examples = {"IS_NUMBER(' -2.5e+4') => 1", "IS_NUMBER('1,250') => 0", "IS_NUMBER('') => 0"})
    public static boolean isNumber(Text text) {
        return NumberText.isNumber(text);
    }
}
