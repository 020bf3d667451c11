package dev.penstock.connectors.dialect;

import dev.penstock.connectors.jdbc.SqlClient;
import dev.penstock.connectors.jdbc.SqlColumn;
import dev.penstock.connectors.jdbc.SqlDialect;
import dev.penstock.connectors.jdbc.SqlTable;
import dev.penstock.connectors.jdbc.SqlText;
import dev.penstock.connectors.jdbc.SqlValues;
import dev.penstock.expression.Kind;
import dev.penstock.expression.Type;
import dev.penstock.expression.value.Decimal;
import dev.penstock.model.Connection;
import java.math.BigDecimal;
import java.math.MathContext;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Map;

/** Oracle 12.2 and later. Changes are array DML, which counts each row; a direct-path insert could not be split or read back. */
final class OracleDialect extends SqlDialect {
    private static final int ZONED = -101;
    private static final int LOCALLY_ZONED = -102;
    private static final int BINARY_FLOAT = 100;
    private static final int BINARY_DOUBLE = 101;
    /** The driver's type for a CHAR parameter, which compares as if padded. */
    private static final int FIXED_CHAR = 999;

    private static final SqlValues VALUES = new SqlValues() {
        /** A quotient has up to 40 digits here, of which Oracle vouches for 38. */
        @Override
        protected BigDecimal fitted(BigDecimal value) {
            return value.scale() > 0 ? value.round(new MathContext(Decimal.MAX_DIGITS)) : value;
        }

        @Override
        protected int nullType(SqlColumn column) {
            return switch (column.type().kind()) {
                case DATE, DATETIME, INSTANT -> Types.TIMESTAMP;
                case BOOLEAN -> Types.NUMERIC;
                default -> SqlValues.jdbcType(column.type());
            };
        }

        @Override
        protected void bindText(PreparedStatement statement, int index, SqlColumn column, String value)
                throws SQLException {
            if (column.jdbcType() == Types.CHAR) {
                statement.setObject(index, value, FIXED_CHAR);
            } else if (column.typeName().startsWith("n")) {
                statement.setNString(index, value);
            } else {
                statement.setString(index, value);
            }
        }
    };

    @Override
    public String driverClass() {
        return "oracle.jdbc.OracleDriver";
    }

    @Override
    public Map<String, String> properties() {
        return Map.of(
                "oracle.net.CONNECT_TIMEOUT",
                "30000",
                "oracle.net.keepAlive",
                "true",
                "oracle.jdbc.timezoneAsRegion",
                "false");
    }

    /** The driver takes the language and the territory from the JVM's locale. */
    @Override
    public void setUp(SqlClient client, Connection definition) throws SQLException {
        client.execute(
                "ALTER SESSION SET NLS_LANGUAGE = 'AMERICAN' NLS_TERRITORY = 'AMERICA' TIME_ZONE = '+00:00' DDL_LOCK_TIMEOUT = "
                        + definition.lockTimeoutSecondsOrDefault());
    }

    @Override
    public SqlText.Syntax syntax() {
        return SqlText.Syntax.ORACLE;
    }

    @Override
    public Type type(int jdbcType, String typeName, int precision, int scale) {
        return switch (jdbcType) {
            case Types.DATE -> new Type(Kind.DATETIME, 0, 0);
            case ZONED, LOCALLY_ZONED -> super.type(Types.TIMESTAMP_WITH_TIMEZONE, typeName, precision, scale);
            case BINARY_FLOAT, BINARY_DOUBLE -> Type.DOUBLE;
            // Oracle's FLOAT is a NUMBER.
            case Types.FLOAT -> Type.DECIMAL;
            default -> super.type(jdbcType, typeName, precision, scale);
        };
    }

    @Override
    protected String columnType(Type type, boolean key) {
        return switch (type.kind()) {
            case BOOLEAN -> "NUMBER(1)";
            case SMALLINT -> "NUMBER(5)";
            case INTEGER -> "NUMBER(10)";
            case BIGINT -> "NUMBER(19)";
            case DECIMAL ->
                type.scale() == Type.FREE ? "NUMBER" : "NUMBER(" + type.precision() + "," + type.scale() + ")";
            case DOUBLE -> "BINARY_DOUBLE";
            case STRING -> sized("VARCHAR2", type, key, 4000, "CLOB").replace(")", " CHAR)");
            case BINARY -> sized("RAW", type, key, 2000, "BLOB");
            default -> super.columnType(type, key);
        };
    }

    @Override
    public boolean emptyIsNull() {
        return true;
    }

    @Override
    public String literal(boolean value) {
        return value ? "1" : "0";
    }

    @Override
    public String ascending(String sql, SqlColumn column) {
        return sql + " NULLS LAST";
    }

    @Override
    public SqlValues values() {
        return VALUES;
    }

    /** The lock is the one that TRUNCATE would take, and unlike DELETE it can be told how long to wait. */
    @Override
    public void truncate(SqlClient client, SqlTable table) throws SQLException {
        client.execute("LOCK TABLE " + table.sql() + " IN EXCLUSIVE MODE WAIT "
                + client.database().definition().lockTimeoutSecondsOrDefault());
        super.truncate(client, table);
    }

    @Override
    public boolean isRowFault(SQLException refused) {
        int code = refused.getErrorCode();
        return super.isRowFault(refused)
                || (code >= 20_000 && code <= 20_999)
                || hasCode(refused, 1402, 1407, 1461, 1722, 12899, 14400);
    }

    @Override
    public boolean isUnreachable(SQLException refused) {
        return super.isUnreachable(refused)
                || hasCode(refused, 1033, 1034, 1089, 12170, 12514, 12516, 12519, 12528, 12541, 17002);
    }

    @Override
    public boolean isLockTimeout(SQLException refused) {
        return super.isLockTimeout(refused) || hasCode(refused, 54, 4021, 30006);
    }

    @Override
    public boolean isMissingTable(SQLException refused) {
        return hasCode(refused, 942) || hasState(refused, "42S");
    }
}
