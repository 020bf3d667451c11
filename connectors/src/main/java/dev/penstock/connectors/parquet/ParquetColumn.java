package dev.penstock.connectors.parquet;

import dev.penstock.engine.batch.DecimalVector;
import dev.penstock.engine.batch.DoubleVector;
import dev.penstock.engine.batch.LongVector;
import dev.penstock.engine.batch.TextVector;
import dev.penstock.engine.batch.TimeVector;
import dev.penstock.engine.batch.Vector;
import dev.penstock.expression.Kind;
import dev.penstock.expression.Type;
import dev.penstock.expression.error.RowError;
import dev.penstock.expression.value.DateTime;
import dev.penstock.expression.value.Decimal;
import dev.penstock.expression.value.Text;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.UUID;
import java.util.function.ObjIntConsumer;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/** One column of a Parquet file: the type of ours that it is, and how its values are read. For one thread. */
final class ParquetColumn {
    private static final int JULIAN_EPOCH = 2_440_588;
    final ColumnDescriptor descriptor;
    final Type type;
    private final PrimitiveTypeName physical;
    private final @Nullable LogicalTypeAnnotation logical;
    private final boolean unsigned;
    private final Decimal number = new Decimal();

    ParquetColumn(ColumnDescriptor descriptor) {
        this.descriptor = descriptor;
        physical = descriptor.getPrimitiveType().getPrimitiveTypeName();
        logical = descriptor.getPrimitiveType().getLogicalTypeAnnotation();
        unsigned = logical instanceof IntLogicalTypeAnnotation whole && !whole.isSigned();
        type = switch (logical) {
            case DecimalLogicalTypeAnnotation decimal ->
                decimal.getPrecision() > Decimal.MAX_DIGITS
                        ? Type.DECIMAL
                        : Type.decimal(decimal.getPrecision(), decimal.getScale());
            case DateLogicalTypeAnnotation date -> Type.of(Kind.DATE);
            case TimestampLogicalTypeAnnotation time ->
                new Type(
                        time.isAdjustedToUTC() ? Kind.INSTANT : Kind.DATETIME,
                        0,
                        nanosPer(time.getUnit()) == 1 ? 9 : Type.FREE);
            case TimeLogicalTypeAnnotation time -> Type.STRING;
            case null, default ->
                switch (physical) {
                    case BOOLEAN -> Type.BOOLEAN;
                    case INT32 -> unsigned ? Type.BIGINT : Type.INTEGER;
                    case INT64 -> unsigned ? Type.decimal(20, 0) : Type.BIGINT;
                    case INT96 -> Type.DATETIME;
                    case FLOAT, DOUBLE -> Type.DOUBLE;
                    case BINARY, FIXED_LEN_BYTE_ARRAY ->
                        logical != null && logical.toString().matches("STRING|ENUM|JSON|UUID")
                                ? Type.STRING
                                : Type.BINARY;
                };
        };
    }

    String path() {
        return String.join(".", descriptor.getPath());
    }

    /** Whether every value that it can have is one of this type as it is. Text is checked as it is read. */
    boolean fits(Type port) {
        return switch (type.kind()) {
            case INTEGER -> port.kind() == Kind.INTEGER || port.kind() == Kind.BIGINT;
            case DECIMAL ->
                port.kind() == Kind.DECIMAL
                        && (port.scale() == Type.FREE
                                || (port.scale() == type.scale() && port.precision() >= type.precision()));
            case DATE -> port.kind().isTime();
            case DATETIME, INSTANT -> port.kind() == Kind.DATETIME || port.kind() == Kind.INSTANT;
            case STRING, BINARY -> false;
            default -> port.kind() == type.kind();
        };
    }

    /** Reads so many values, of a port's type that it {@link #fits} or of its own. */
    Vector read(ColumnReader reader, Type as, int count, ObjIntConsumer<RowError> errors) {
        Vector values = Vector.of(as, count);
        int present = descriptor.getMaxDefinitionLevel();
        for (int row = 0; row < count; row++) {
            try {
                if (reader.getCurrentDefinitionLevel() < present) {
                    values.setNull(row);
                } else {
                    set(reader, values, row);
                }
            } catch (RowError error) {
                values.setNull(row);
                errors.accept(error, row);
            }
            reader.consume();
        }
        return values;
    }

    private void set(ColumnReader reader, Vector values, int row) {
        if (values instanceof LongVector longs) {
            longs.set(row, physical == PrimitiveTypeName.BOOLEAN ? (reader.getBoolean() ? 1 : 0) : whole(reader));
        } else if (values instanceof DecimalVector decimals) {
            decimals.set(row, decimal(reader));
        } else if (values instanceof TimeVector times) {
            setTime(reader, times, row);
        } else if (values instanceof DoubleVector doubles) {
            doubles.set(
                    row,
                    physical == PrimitiveTypeName.DOUBLE
                            ? reader.getDouble()
                            : Double.parseDouble(Float.toString(reader.getFloat())));
        } else {
            setText(reader, (TextVector) values, row);
        }
    }

    private long whole(ColumnReader reader) {
        return physical == PrimitiveTypeName.INT64
                ? reader.getLong()
                : unsigned ? Integer.toUnsignedLong(reader.getInteger()) : reader.getInteger();
    }

    private Decimal decimal(ColumnReader reader) {
        if (!(logical instanceof DecimalLogicalTypeAnnotation decimal)) {
            return number.set(new BigDecimal(Long.toUnsignedString(reader.getLong())));
        }
        return physical == PrimitiveTypeName.INT32 || physical == PrimitiveTypeName.INT64
                ? number.set(whole(reader), decimal.getScale())
                : number.set(new BigDecimal(new BigInteger(reader.getBinary().getBytes()), decimal.getScale()));
    }

    private static long nanosPer(LogicalTypeAnnotation.TimeUnit unit) {
        return unit == LogicalTypeAnnotation.TimeUnit.MILLIS
                ? 1_000_000
                : unit == LogicalTypeAnnotation.TimeUnit.MICROS ? 1000 : 1;
    }

    private void setTime(ColumnReader reader, TimeVector times, int row) {
        long micros;
        long nanos = 0;
        if (physical == PrimitiveTypeName.INT96) {
            ByteBuffer parts = reader.getBinary().toByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
            nanos = parts.getLong();
            micros = times(parts.getInt() - (long) JULIAN_EPOCH, DateTime.DAY);
        } else if (logical instanceof TimestampLogicalTypeAnnotation time) {
            nanos = nanosPer(time.getUnit()) == 1 ? reader.getLong() : 0;
            micros = times(reader.getLong(), nanosPer(time.getUnit()) / 1000);
        } else {
            micros = times(reader.getInteger(), DateTime.DAY);
        }
        micros += Math.floorDiv(nanos, 1000);
        if (micros < DateTime.MIN || micros > DateTime.MAX) {
            throw new RowError("INVALID_DATE", "The date is not in the years 1 to 9999");
        }
        times.set(row, micros, Math.floorMod(nanos, 1000));
    }

    /** A product that overflows stays out of range. */
    private static long times(long count, long unit) {
        return Math.multiplyHigh(count, unit) == (count * unit) >> 63 ? count * unit : Long.MAX_VALUE / 2;
    }

    private void setText(ColumnReader reader, TextVector texts, int row) {
        if (logical instanceof TimeLogicalTypeAnnotation time) {
            texts.set(
                    row,
                    Text.of(DateTimeFormatter.ISO_LOCAL_TIME.format(
                            LocalTime.MIDNIGHT.plusNanos(whole(reader) * nanosPer(time.getUnit())))));
            return;
        }
        ByteBuffer bytes = reader.getBinary().toByteBuffer();
        if (logical instanceof LogicalTypeAnnotation.UUIDLogicalTypeAnnotation) {
            texts.set(row, Text.of(new UUID(bytes.order(ByteOrder.BIG_ENDIAN).getLong(), bytes.getLong()).toString()));
        } else if (bytes.hasArray()) {
            texts.set(row, bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.arrayOffset() + bytes.limit());
        } else {
            texts.set(row, reader.getBinary().getBytes(), 0, bytes.remaining());
        }
    }
}
