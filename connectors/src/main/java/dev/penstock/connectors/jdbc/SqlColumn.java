package dev.penstock.connectors.jdbc;

import dev.penstock.expression.Kind;
import dev.penstock.expression.Type;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * A column of a table or a result, as the database has it.
 *
 * @param type the type that holds all its values unchanged
 * @param typeName the database's name for its type, in lower case
 * @param jdbcType one of {@link java.sql.Types}
 */
public record SqlColumn(String name, Type type, String typeName, int jdbcType, boolean notNull) {
    public static List<SqlColumn> of(ResultSetMetaData result, SqlDialect dialect) throws SQLException {
        List<SqlColumn> columns = new ArrayList<>();
        for (int i = 1; i <= result.getColumnCount(); i++) {
            String typeName = String.valueOf(result.getColumnTypeName(i)).toLowerCase(Locale.ROOT);
            columns.add(new SqlColumn(
                    result.getColumnLabel(i),
                    dialect.type(result.getColumnType(i), typeName, result.getPrecision(i), result.getScale(i)),
                    typeName,
                    result.getColumnType(i),
                    result.isNullable(i) == ResultSetMetaData.columnNoNulls));
        }
        return columns;
    }

    public static List<Type> types(List<SqlColumn> columns) {
        return columns.stream().map(SqlColumn::type).toList();
    }

    /** The number of the column with exactly this name, or else with it in another case, or -1. */
    public static int indexOf(List<SqlColumn> columns, String name) {
        List<String> names = columns.stream().map(SqlColumn::name).toList();
        return names.contains(name)
                ? names.indexOf(name)
                : IntStream.range(0, names.size())
                        .filter(i -> names.get(i).equalsIgnoreCase(name))
                        .findFirst()
                        .orElse(-1);
    }

    /** Whether the database fills its values up with blanks. */
    public boolean isPadded() {
        return type.kind() == Kind.STRING && (jdbcType == Types.CHAR || jdbcType == Types.NCHAR);
    }

    /** For a parameter that takes a port's values. */
    public static SqlColumn of(String name, Type type) {
        return new SqlColumn(name, type, "", SqlValues.jdbcType(type), false);
    }

    /** Whether the database would refuse to compare it with text that is no UUID. */
    public boolean isUuid() {
        return typeName.equals("uuid") || typeName.equals("uniqueidentifier");
    }
}
