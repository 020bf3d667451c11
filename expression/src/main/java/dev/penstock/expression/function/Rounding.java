package dev.penstock.expression.function;

import dev.penstock.expression.function.Scalar.Default;
import dev.penstock.expression.function.Scalar.Scratch;
import dev.penstock.expression.value.Decimal;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Rounds numbers. A double is rounded as its shortest digits read, so 2.675 is a tie. */
public final class Rounding {
    private static final int MAX_PLACES = 400;

    private Rounding() {}

    @Scalar(
            name = "ROUND",
            doc =
                    "The number rounded to so many places, ties away from zero. Negative places round left of the point. A date is rounded to a part, by default the day: up from July, the 16th, noon, and half of any smaller part.",
            examples = {
                "ROUND(2.345, 2) => 2.35",
                "ROUND(250, -2) => 300",
                "ROUND(2.675e0, 2) => 2.68",
                "ROUND(TO_DATE('2021-02-16'), 'MM') => 2021-03-01 00:00:00"
            })
    public static Decimal round(@Scratch Decimal out, Decimal number, @Default("0") long places) {
        return places >= 0 && places <= Decimal.LONG_DIGITS && (!number.isCompact() || places <= number.scale())
                ? out.round(number, (int) places)
                : to(out, number, places, RoundingMode.HALF_UP);
    }

    @Scalar(name = "ROUND")
    public static double round(double number, @Default("0") long places) {
        return to(number, places, RoundingMode.HALF_UP);
    }

    @Scalar(
            name = "ROUND_HALF_EVEN",
            doc = "As ROUND, but a tie goes to the even digit.",
            examples = {
                "ROUND_HALF_EVEN(2.345, 2) => 2.34",
                "ROUND_HALF_EVEN(-3.5) => -4",
                "ROUND_HALF_EVEN(2.5e0) => 2"
            })
    public static Decimal roundHalfEven(@Scratch Decimal out, Decimal number, @Default("0") long places) {
        return to(out, number, places, RoundingMode.HALF_EVEN);
    }

    @Scalar(name = "ROUND_HALF_EVEN")
    public static double roundHalfEven(double number, @Default("0") long places) {
        return to(number, places, RoundingMode.HALF_EVEN);
    }

    @Scalar(
            name = "TRUNC",
            doc =
                    "The number without its digits after so many places. A date is taken to the start of a part, by default the day.",
            examples = {
                "TRUNC(-27.6789, 2) => -27.67",
                "TRUNC(8765.4, -2) => 8700",
                "TRUNC(4.35e0, 2) => 4.35",
                "TRUNC(TO_DATE('2021-06-08 10:00:00'), 'MM') => 2021-06-01 00:00:00"
            })
    public static Decimal trunc(@Scratch Decimal out, Decimal number, @Default("0") long places) {
        return to(out, number, places, RoundingMode.DOWN);
    }

    @Scalar(name = "TRUNC")
    public static double trunc(double number, @Default("0") long places) {
        return to(number, places, RoundingMode.DOWN);
    }

    @Scalar(
            name = "CEIL",
            doc = "The least whole number that is not below the number.",
            examples = {"CEIL(4.01) => 5", "CEIL(-4.99) => -4"})
    public static Decimal ceil(@Scratch Decimal out, Decimal number) {
        return to(out, number, 0, RoundingMode.CEILING);
    }

    @Scalar(name = "CEIL")
    public static double ceil(double number) {
        return Math.ceil(number) + 0.0;
    }

    @Scalar(
            name = "FLOOR",
            doc = "The greatest whole number that is not above the number.",
            examples = {"FLOOR(-4.01) => -5", "FLOOR(7 / 3) => 2"})
    public static Decimal floor(@Scratch Decimal out, Decimal number) {
        return to(out, number, 0, RoundingMode.FLOOR);
    }

    @Scalar(name = "FLOOR")
    public static double floor(double number) {
        return Math.floor(number);
    }

    /** A number with no more places than that stays as it is. */
    private static Decimal to(Decimal out, Decimal number, long places, RoundingMode mode) {
        if (number.isCompact() && places >= number.scale()) {
            return number;
        }
        if (places >= 0 && places <= Decimal.LONG_DIGITS) {
            return out.round(number, (int) places, mode);
        }
        return out.set(to(number.toBigDecimal(), places, mode));
    }

    private static BigDecimal to(BigDecimal number, long places, RoundingMode mode) {
        return places >= number.scale() ? number : number.setScale((int) Math.max(places, -MAX_PLACES), mode);
    }

    private static double to(double number, long places, RoundingMode mode) {
        if (places >= 0 && places <= Decimal.LONG_DIGITS) {
            double factor = (double) Decimal.ten((int) places);
            double size = Math.abs(number);
            double scaled = size * factor;
            double whole = Math.floor(scaled);
            if (scaled < 1e14) {
                // Compare with the doubles that the neighbouring decimals name, which the product cannot decide.
                double tie = (whole + 0.5) / factor;
                double kept = switch (mode) {
                    case DOWN -> size >= (whole + 1) / factor ? whole + 1 : size < whole / factor ? whole - 1 : whole;
                    case HALF_EVEN -> size > tie || (size == tie && whole % 2 != 0) ? whole + 1 : whole;
                    default -> size >= tie ? whole + 1 : whole;
                };
                return Math.copySign(kept / factor, number) + 0.0;
            }
        }
        return Arithmetic.finite(
                to(BigDecimal.valueOf(Arithmetic.finite(number)), places, mode).doubleValue());
    }
}
