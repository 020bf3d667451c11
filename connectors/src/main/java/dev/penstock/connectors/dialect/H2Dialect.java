package dev.penstock.connectors.dialect;

import dev.penstock.connectors.jdbc.SqlClient;
import dev.penstock.connectors.jdbc.SqlColumn;
import dev.penstock.connectors.jdbc.SqlDialect;
import dev.penstock.connectors.jdbc.SqlText;
import dev.penstock.expression.Kind;
import dev.penstock.expression.Type;
import dev.penstock.model.Connection;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** H2. It mostly runs in this process, where a batch of statements is as fast as anything. */
final class H2Dialect extends SqlDialect {
    private final boolean oracleMode;

    H2Dialect(String url) {
        oracleMode = url.toUpperCase(Locale.ROOT).contains(";MODE=ORACLE");
    }

    @Override
    public String driverClass() {
        return "org.h2.Driver";
    }

    @Override
    public void setUp(SqlClient client, Connection definition) throws SQLException {
        client.execute("SET LOCK_TIMEOUT " + definition.lockTimeoutSecondsOrDefault() * 1000);
        client.execute("SET LAZY_QUERY_EXECUTION TRUE");
        client.execute("SET TIME ZONE 'UTC'");
    }

    @Override
    public boolean limitsLockWaits() {
        return true;
    }

    @Override
    public SqlText.Syntax syntax() {
        return SqlText.Syntax.H2;
    }

    @Override
    public Type type(int jdbcType, String typeName, int precision, int scale) {
        return switch (typeName) {
            case "decfloat" -> Type.DECIMAL;
            case "uuid" -> Type.STRING;
            default -> super.type(jdbcType, typeName, precision, scale);
        };
    }

    @Override
    protected String columnType(Type type, boolean key) {
        return switch (type.kind()) {
            case DECIMAL -> type.scale() == Type.FREE ? "DECFLOAT" : super.columnType(type, key);
            case STRING -> type.precision() == 0 ? "VARCHAR" : super.columnType(type, key);
            case BINARY -> type.precision() == 0 ? "VARBINARY" : super.columnType(type, key);
            default -> super.columnType(type, key);
        };
    }

    @Override
    public boolean emptyIsNull() {
        return oracleMode;
    }

    @Override
    public boolean releasesSavepoints() {
        return true;
    }

    /** H2 otherwise writes a commit to disk up to half a second later. */
    @Override
    public void afterCommit(SqlClient client) {
        try (Statement statement = client.connection().createStatement()) {
            statement.execute("CHECKPOINT SYNC");
        } catch (SQLException notAnAdministrator) {
            // The commit stands, and is written when the database's own delay has passed.
        }
    }

    @Override
    public String ascending(String sql, SqlColumn column) {
        return (column.type().kind() == Kind.STRING ? "STRINGTOUTF8(" + sql + ")" : sql) + " NULLS LAST";
    }

    @Override
    public @Nullable List<SqlColumn> describe(SqlClient client, String query) throws SQLException {
        ResultSetMetaData result = client.prepared(query).getMetaData();
        return result == null ? null : SqlColumn.of(result, this);
    }

    @Override
    public String message(SQLException refused) {
        return super.message(refused).replaceFirst("(?s); SQL statement:.*", "");
    }

    @Override
    public boolean isUnreachable(SQLException refused) {
        return hasCode(refused, 90020, 90067, 90098);
    }

    @Override
    public boolean isLockTimeout(SQLException refused) {
        return hasCode(refused, 50200);
    }

    @Override
    public boolean isMissingTable(SQLException refused) {
        return hasCode(refused, 42102, 42103, 42104, 90079);
    }
}
