package dev.penstock.connectors.postgres;

import static dev.penstock.connectors.postgres.WireType.INTS;
import static dev.penstock.connectors.postgres.WireType.LONGS;
import static dev.penstock.connectors.postgres.WireType.SHORTS;

import dev.penstock.connectors.jdbc.Cursor;
import dev.penstock.connectors.jdbc.SqlColumn;
import dev.penstock.connectors.jdbc.SqlValues;
import dev.penstock.engine.batch.DecimalVector;
import dev.penstock.engine.batch.DoubleVector;
import dev.penstock.engine.batch.LongVector;
import dev.penstock.engine.batch.TextVector;
import dev.penstock.engine.batch.TimeVector;
import dev.penstock.engine.batch.Vector;
import dev.penstock.expression.Type;
import dev.penstock.expression.error.Loss;
import dev.penstock.expression.error.RowError;
import dev.penstock.expression.value.DateTime;
import dev.penstock.expression.value.Decimal;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.function.ObjIntConsumer;

/** Turns rows of binary COPY into vectors. Text stays where it arrived. Any thread may use it. */
final class CopyDecoder {
    private final List<SqlColumn> columns;
    private final WireType[] wire;

    CopyDecoder(List<SqlColumn> columns) {
        this.columns = columns;
        wire = columns.stream()
                .map(column -> reads(column)
                        ? WireType.of(column)
                        : column.type().kind().isWhole() ? WireType.INT8 : WireType.BYTES)
                .toArray(WireType[]::new);
    }

    /** A column of another type must arrive as text, or as int8 if it is a whole number. */
    static boolean reads(SqlColumn column) {
        WireType type = WireType.of(column);
        return type != null && type != WireType.JSONB && type != WireType.UUID;
    }

    Cursor.Fetched decode(byte[] bytes, int size) {
        int[][] starts = new int[wire.length][size];
        int at = 0;
        for (int row = 0; row < size; row++) {
            at += Short.BYTES;
            for (int[] column : starts) {
                column[row] = at + Integer.BYTES;
                at += Integer.BYTES + Math.max(0, (int) INTS.get(bytes, at));
            }
        }
        Vector[] vectors = new Vector[wire.length];
        List<Cursor.Fault> faults = new ArrayList<>();
        for (int i = 0; i < vectors.length; i++) {
            int column = i;
            Type type = columns.get(i).type();
            ObjIntConsumer<RowError> refuse = (error, row) -> faults.add(new Cursor.Fault(row, column, error));
            vectors[i] = switch (wire[i]) {
                case INT2, INT4, INT8, BOOL -> wholes(type, bytes, starts[i]);
                case FLOAT4, FLOAT8 -> doubles(type, bytes, starts[i]);
                case NUMERIC -> decimals(type, bytes, starts[i], refuse);
                case DATE, TIMESTAMP -> times(type, bytes, starts[i], refuse);
                case BYTES, JSONB, UUID -> texts(type, bytes, starts[i]);
            };
        }
        faults.sort(Comparator.comparingInt(Cursor.Fault::row));
        return new Cursor.Fetched(vectors, size, faults);
    }

    /** Below zero for NULL. */
    private static int length(byte[] bytes, int start) {
        return (int) INTS.get(bytes, start - Integer.BYTES);
    }

    private static Vector texts(Type type, byte[] bytes, int[] starts) {
        int[] ends = new int[starts.length];
        TextVector values = new TextVector(type, bytes, starts, ends);
        for (int row = 0; row < starts.length; row++) {
            int length = length(bytes, starts[row]);
            ends[row] = starts[row] + Math.max(0, length);
            if (length < 0) {
                values.setNull(row);
            }
        }
        return values;
    }

    private static Vector wholes(Type type, byte[] bytes, int[] starts) {
        LongVector values = new LongVector(type, starts.length);
        for (int row = 0; row < starts.length; row++) {
            int at = starts[row];
            switch (length(bytes, at)) {
                case Long.BYTES -> values.set(row, (long) LONGS.get(bytes, at));
                case Integer.BYTES -> values.set(row, (int) INTS.get(bytes, at));
                case Short.BYTES -> values.set(row, (short) SHORTS.get(bytes, at));
                case 1 -> values.set(row, bytes[at]);
                default -> values.setNull(row);
            }
        }
        return values;
    }

    private static Vector doubles(Type type, byte[] bytes, int[] starts) {
        DoubleVector values = new DoubleVector(type, starts.length);
        for (int row = 0; row < starts.length; row++) {
            int at = starts[row];
            switch (length(bytes, at)) {
                case Long.BYTES -> values.set(row, Double.longBitsToDouble((long) LONGS.get(bytes, at)));
                case Integer.BYTES ->
                    values.set(row, SqlValues.widened(Float.intBitsToFloat((int) INTS.get(bytes, at))));
                default -> values.setNull(row);
            }
        }
        return values;
    }

    private static Vector times(Type type, byte[] bytes, int[] starts, ObjIntConsumer<RowError> refuse) {
        TimeVector values = new TimeVector(type, starts.length);
        for (int row = 0; row < starts.length; row++) {
            int at = starts[row];
            int length = length(bytes, at);
            if (length < 0) {
                values.setNull(row);
                continue;
            }
            // Clamping keeps infinity, and days far beyond any year, from overflowing into range.
            long since2000 = length == Long.BYTES
                    ? Math.clamp((long) LONGS.get(bytes, at), Long.MIN_VALUE / 2, Long.MAX_VALUE / 2)
                    : Math.clamp((int) INTS.get(bytes, at), -10_000_000, 10_000_000) * DateTime.DAY;
            long micros = since2000 + WireType.EPOCH_DAY * DateTime.DAY;
            if (micros >= DateTime.MIN && micros <= DateTime.MAX) {
                values.set(row, micros, 0);
            } else {
                values.setNull(row);
                refuse.accept(new RowError("INVALID_DATE", "The date is infinite or outside the years 1 to 9999"), row);
            }
        }
        return values;
    }

    private static Vector decimals(Type type, byte[] bytes, int[] starts, ObjIntConsumer<RowError> refuse) {
        DecimalVector values = new DecimalVector(type, starts.length);
        Decimal number = new Decimal();
        for (int row = 0; row < starts.length; row++) {
            if (length(bytes, starts[row]) < 0) {
                values.setNull(row);
                continue;
            }
            try {
                values.set(row, numeric(bytes, starts[row], number));
            } catch (RowError error) {
                values.setNull(row);
                refuse.accept(error, row);
            }
        }
        return values;
    }

    /** A numeric is its count of digits, the power of the first, a sign, a scale, and the digits. */
    private static Decimal numeric(byte[] bytes, int at, Decimal out) {
        int count = (short) SHORTS.get(bytes, at);
        int weight = (short) SHORTS.get(bytes, at + 2);
        int sign = (short) SHORTS.get(bytes, at + 4);
        int scale = (short) SHORTS.get(bytes, at + 6);
        if (sign != 0 && sign != WireType.NEGATIVE) {
            throw new RowError(Loss.NOT_A_NUMBER.name(), "The numeric is NaN or infinite");
        }
        int places = 4 * (count - 1 - weight);
        if (count <= 4 && scale <= Decimal.LONG_DIGITS && 4 * count + scale - places <= Decimal.LONG_DIGITS) {
            long digits = 0;
            for (int i = 0; i < count; i++) {
                digits = digits * WireType.BASE + (short) SHORTS.get(bytes, at + 8 + 2 * i);
            }
            digits = places > scale ? digits / Decimal.ten(places - scale) : digits * Decimal.ten(scale - places);
            return out.set(sign == 0 ? digits : -digits, scale);
        }
        if (count > 200) {
            throw new RowError("OVERFLOW", "The number has far more than 38 digits");
        }
        BigInteger digits = BigInteger.ZERO;
        for (int i = 0; i < count; i++) {
            digits = digits.multiply(BigInteger.valueOf(WireType.BASE))
                    .add(BigInteger.valueOf((short) SHORTS.get(bytes, at + 8 + 2 * i)));
        }
        return SqlValues.exactly(
                new BigDecimal(sign == 0 ? digits : digits.negate(), places).setScale(scale, RoundingMode.DOWN), out);
    }
}
