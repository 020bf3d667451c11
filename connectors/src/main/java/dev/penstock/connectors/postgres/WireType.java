package dev.penstock.connectors.postgres;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.penstock.connectors.jdbc.SqlColumn;
import dev.penstock.expression.value.DateTime;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The types whose binary form Penstock reads and writes itself. */
enum WireType {
    INT2,
    INT4,
    INT8,
    BOOL,
    FLOAT4,
    FLOAT8,
    NUMERIC,
    DATE,
    TIMESTAMP,
    /** Text, and bytea. */
    BYTES,
    /** Text after a version byte. */
    JSONB,
    UUID;

    static final VarHandle SHORTS = MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.BIG_ENDIAN);
    static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
    static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    /** The signature, no flags and no extension. */
    static final byte[] HEADER = Arrays.copyOf("PGCOPY\n\377\r\n".getBytes(ISO_8859_1), 19);

    /** PostgreSQL counts from 2000. */
    static final int EPOCH_DAY = DateTime.epochDay(2000, 1, 1);

    /** A numeric's digits are in this base. */
    static final int BASE = 10_000;

    static final int NEGATIVE = 0x4000;

    static @Nullable WireType of(SqlColumn column) {
        return switch (column.typeName()) {
            case "int2", "smallserial" -> INT2;
            case "int4", "serial" -> INT4;
            case "int8", "bigserial" -> INT8;
            case "bool" -> BOOL;
            case "float4" -> FLOAT4;
            case "float8" -> FLOAT8;
            case "numeric" -> NUMERIC;
            case "date" -> DATE;
            case "timestamp", "timestamptz" -> TIMESTAMP;
            case "text", "varchar", "bpchar", "name", "json", "bytea" -> BYTES;
            case "jsonb" -> JSONB;
            case "uuid" -> UUID;
            default -> null;
        };
    }
}
