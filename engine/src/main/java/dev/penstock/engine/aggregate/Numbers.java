package dev.penstock.engine.aggregate;

import dev.penstock.engine.batch.DecimalVector;
import dev.penstock.engine.batch.DoubleVector;
import dev.penstock.engine.batch.LongVector;
import dev.penstock.engine.batch.Vector;
import dev.penstock.expression.Type;
import dev.penstock.expression.error.RowError;
import dev.penstock.expression.value.Decimal;
import java.math.BigDecimal;
import java.math.MathContext;

/** Moves numbers between vectors and exact arithmetic. */
final class Numbers {
    private Numbers() {}

    static BigDecimal exact(double value) {
        if (!Double.isFinite(value)) {
            throw new RowError("OVERFLOW", "An aggregate cannot take " + value + "; leave it out with a filter", value);
        }
        return new BigDecimal(value);
    }

    static BigDecimal get(Vector values, int row) {
        return switch (values) {
            case DecimalVector decimals -> decimals.get(row, new Decimal()).toBigDecimal();
            case DoubleVector doubles -> exact(doubles.get(row));
            default -> BigDecimal.valueOf(((LongVector) values).get(row));
        };
    }

    /** @throws RowError if the vector's type cannot hold the number */
    static void put(BigDecimal value, Vector out, int row) {
        if (out instanceof DecimalVector decimals) {
            int scale = out.type().scale();
            Decimal held = new Decimal().set(value);
            if (scale != Type.FREE && !held.hasWholeDigitsWithin(Decimal.MAX_DIGITS - scale)) {
                throw tooLarge(value);
            }
            decimals.set(row, held);
        } else if (out instanceof DoubleVector doubles && Double.isFinite(value.doubleValue())) {
            doubles.set(row, value.doubleValue());
        } else if (out instanceof LongVector longs && value.toBigInteger().bitLength() < Long.SIZE) {
            longs.set(row, value.longValue());
        } else {
            throw tooLarge(value);
        }
    }

    private static RowError tooLarge(BigDecimal value) {
        return new RowError("OVERFLOW", "The aggregate is too large for its type", value.round(MathContext.DECIMAL64));
    }
}
