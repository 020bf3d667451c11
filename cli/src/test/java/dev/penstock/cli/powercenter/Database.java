package dev.penstock.cli.powercenter;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** An H2 database in memory, which lasts until it is closed. */
final class Database implements AutoCloseable {
    final String url;
    private final Connection connection;

    Database(String mode) throws SQLException {
        url = "jdbc:h2:mem:" + UUID.randomUUID() + ";MODE=" + mode;
        connection = DriverManager.getConnection(url);
    }

    /** Gives the rows of the last statement, with a bar between the columns. */
    List<String> sql(String... statements) throws SQLException {
        List<String> rows = new ArrayList<>();
        try (Statement statement = connection.createStatement()) {
            for (String each : statements) {
                statement.execute(each);
            }
            ResultSet found = statement.getResultSet();
            while (found != null && found.next()) {
                List<String> values = new ArrayList<>();
                for (int i = 1; i <= found.getMetaData().getColumnCount(); i++) {
                    values.add(found.getString(i));
                }
                rows.add(String.join("|", values));
            }
        }
        return rows;
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
