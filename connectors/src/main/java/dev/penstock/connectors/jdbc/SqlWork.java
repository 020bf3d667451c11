package dev.penstock.connectors.jdbc;

import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Something to do with a database. */
@FunctionalInterface
public interface SqlWork<T extends @Nullable Object> {
    T with(SqlClient client) throws SQLException;
}
