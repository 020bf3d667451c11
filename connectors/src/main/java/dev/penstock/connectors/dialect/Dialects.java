package dev.penstock.connectors.dialect;

import dev.penstock.connectors.jdbc.SqlDialect;
import dev.penstock.connectors.postgres.PostgresDialect;

/** Chooses the dialect by a JDBC URL. */
public final class Dialects {
    private Dialects() {}

    public static SqlDialect of(String url) {
        String[] parts = url.split(":", 3);
        return switch (parts.length < 3 ? "" : parts[1]) {
            case "postgresql" -> new PostgresDialect();
            case "mariadb", "mysql" -> new MariaDbDialect();
            case "oracle" -> new OracleDialect();
            case "sqlserver" -> new SqlServerDialect();
            case "h2" -> new H2Dialect(url);
            default -> new SqlDialect();
        };
    }
}
