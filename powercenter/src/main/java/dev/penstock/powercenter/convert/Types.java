package dev.penstock.powercenter.convert;

import dev.penstock.expression.Kind;
import dev.penstock.expression.Type;
import dev.penstock.expression.value.Decimal;
import dev.penstock.powercenter.xml.FieldXml;
import dev.penstock.powercenter.xml.PortXml;

/** The types of ports, and those of the databases and files that PowerCenter knows. */
final class Types {
    /** Large objects are exported with sizes such as 2147483647. */
    private static final int NO_LIMIT = 1_000_000_000;

    private Types() {}

    static Type of(PortXml port, Findings findings) {
        return ofPort(port.dataType, port.precision, port.scale, findings);
    }

    static Type ofPort(String name, String precision, String scale, Findings findings) {
        Type type = of("", name, precision, scale, findings);
        return type.kind() == Kind.DATETIME ? Type.DATETIME : type;
    }

    static Type of(String databaseType, FieldXml field, Findings findings) {
        return of(Values.lower(databaseType), field.dataType, field.precision, field.scale, findings);
    }

    private static Type of(String database, String name, String precision, String scale, Findings findings) {
        int stated = findings.size("a precision", precision);
        int size = stated < 0 || stated >= NO_LIMIT ? 0 : stated;
        int places = findings.size("a scale", scale);
        boolean isMicrosoft = database.contains("sql server") || database.contains("sybase");
        return switch (Values.lower(name)) {
            case "string",
                    "nstring",
                    "text",
                    "ntext",
                    "char",
                    "nchar",
                    "varchar",
                    "nvarchar",
                    "varchar2",
                    "nvarchar2",
                    "character",
                    "bpchar",
                    "character varying",
                    "clob",
                    "nclob",
                    "dbclob",
                    "long",
                    "long varchar",
                    "longvarchar",
                    "graphic",
                    "vargraphic",
                    "long vargraphic",
                    "sysname",
                    "uniqueidentifier",
                    "uuid",
                    "rowid",
                    "xml",
                    "xmltype",
                    "unichar",
                    "univarchar",
                    "wchar",
                    "wvarchar",
                    "wlongvarchar" -> Type.string(size);
            // Oracle's bare NUMBER is exported as (15,0), and holds any scale.
            case "number" -> database.equals("oracle") ? Type.DECIMAL : decimal(size, places);
            case "decimal",
                    "numeric",
                    "number(p,s)",
                    "money",
                    "smallmoney",
                    "dec",
                    "zoned",
                    "uzoned",
                    "packed",
                    "upacked",
                    "numchar" -> decimal(size, places);
            case "small integer", "smallint", "tinyint", "byteint", "short", "byte", "int2", "num8", "num8u", "num16" ->
                isTeradataBytes(database, name) ? binary(size) : Type.of(Kind.SMALLINT);
            case "integer", "int", "int4", "serial", "mediumint", "num16u", "num32" ->
                database.equals("xml") ? Type.BIGINT : Type.INTEGER;
            case "bigint", "int8", "bigserial", "num32u", "num64" -> Type.BIGINT;
            case "num64u" -> Type.decimal(20, 0);
            case "double",
                    "double precision",
                    "float",
                    "real",
                    "binary_double",
                    "binary_float",
                    "smallfloat",
                    "float4",
                    "float8",
                    "decfloat" -> Type.DOUBLE;
            case "date" -> database.equals("oracle") ? time(0) : Type.of(Kind.DATE);
            case "timestamp" -> isMicrosoft ? binary(size) : time(places);
            case "datetime", "datetime2", "smalldatetime", "time" ->
                database.equals("flat file") || database.equals("xml") ? Type.DATETIME : time(places);
            case "date/time" -> Type.DATETIME;
            case "timestamp with time zone",
                    "timestamp with local time zone",
                    "timestampwithtz",
                    "timestamptz",
                    "datetimeoffset" -> Type.of(Kind.INSTANT);
            case "binary",
                    "varbinary",
                    "longvarbinary",
                    "raw",
                    "long raw",
                    "blob",
                    "image",
                    "varbyte",
                    "bytea",
                    "char for bit data",
                    "varchar for bit data",
                    "bin",
                    "varbin" -> binary(size);
            case "boolean", "bool", "bit" -> Type.BOOLEAN;
            default -> {
                findings.note("the type '" + name + "' is not known, so its values are taken as text");
                yield Type.STRING;
            }
        };
    }

    private static boolean isTeradataBytes(String database, String name) {
        return database.equals("teradata") && name.equalsIgnoreCase("byte");
    }

    static Type decimal(int digits, int scale) {
        if (digits < 1 || digits > Decimal.MAX_DIGITS || scale < 0 || scale > digits) {
            return Type.DECIMAL;
        }
        return Type.decimal(digits, scale);
    }

    private static Type binary(int size) {
        return new Type(Kind.BINARY, size, Type.FREE);
    }

    private static Type time(int places) {
        return new Type(Kind.DATETIME, 0, Math.clamp(places, 0, 9));
    }
}
