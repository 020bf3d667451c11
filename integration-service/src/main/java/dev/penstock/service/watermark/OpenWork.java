package dev.penstock.service.watermark;

import dev.penstock.connectors.jdbc.SqlClient;
import dev.penstock.connectors.jdbc.SqlTable;
import dev.penstock.connectors.jdbc.SqlText;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What other sessions of a source database have under way, which may yet commit rows behind a watermark.
 *
 * @param writers the open transactions that have written to the table, or to any where that cannot be told
 * @param oldest how long the oldest transaction has been open, whether or not it has written
 * @param complete false if some may be hidden from this user
 */
record OpenWork(Set<String> writers, Duration oldest, boolean complete) {
    private static final OpenWork UNKNOWN = new OpenWork(Set.of(), Duration.ZERO, false);
    private static final int MYSQL_NO_PRIVILEGE = 1227;

    /** Each gives a row for each transaction: its name if it has written, its age in seconds, and whether that is hidden. */
    private static @Nullable String query(SqlText.Syntax syntax) {
        return switch (syntax) {
            case POSTGRES -> """
                    SELECT CASE WHEN written.tables IS NULL OR pid IN (
                        SELECT pid FROM pg_locks WHERE mode = 'RowExclusiveLock' AND relation = ANY (written.tables))
                      THEN backend_xid::text END,
                      EXTRACT(EPOCH FROM clock_timestamp() - xact_start),
                      CASE WHEN query = '<insufficient privilege>' THEN 1 ELSE 0 END
                    FROM pg_stat_activity, (
                      SELECT (SELECT ARRAY(SELECT relid::oid FROM pg_partition_tree(oid)) || oid FROM pg_class
                        WHERE oid = CAST(? AS regclass) AND (relkind = 'p' OR (relkind = 'r' AND NOT relhassubclass))) AS tables) written
                    WHERE datname = current_database() AND pid <> pg_backend_pid() AND usename IS NOT NULL
                    UNION ALL SELECT transaction::text, 0, 0 FROM pg_prepared_xacts WHERE database = current_database()
                    UNION ALL SELECT NULL, 0, 1 WHERE pg_is_in_recovery()""";
            case H2 -> """
                    SELECT SESSION_ID || ' ' || SESSION_START, 0, 0 FROM INFORMATION_SCHEMA.SESSIONS
                    WHERE CONTAINS_UNCOMMITTED AND SESSION_ID <> SESSION_ID()
                    UNION ALL SELECT NULL, 0, 1 FROM INFORMATION_SCHEMA.USERS WHERE USER_NAME = CURRENT_USER AND NOT IS_ADMIN""";
            // InnoDB's list may be a moment old, so the window stays in force beside it.
            case MYSQL -> """
                    SELECT trx_id, 0, 1 FROM information_schema.innodb_trx
                    WHERE trx_rows_modified > 0 AND trx_mysql_thread_id <> CONNECTION_ID()
                    UNION ALL SELECT NULL, 0, 1""";
            default -> null;
        };
    }

    static OpenWork of(SqlClient client, SqlTable table) throws SQLException {
        String query = query(client.dialect().syntax());
        if (query == null) {
            return UNKNOWN;
        }
        Set<String> writers = new TreeSet<>();
        double seconds = 0;
        boolean complete = true;
        PreparedStatement statement = client.prepared(query);
        if (query.contains("?")) {
            statement.setString(1, table.sql());
        }
        try (ResultSet rows = statement.executeQuery()) {
            while (rows.next()) {
                Stream.ofNullable(rows.getString(1)).forEach(writers::add);
                seconds = Math.max(seconds, rows.getDouble(2));
                complete &= rows.getInt(3) == 0;
            }
        } catch (SQLException refused) {
            if (client.dialect().syntax() != SqlText.Syntax.MYSQL || refused.getErrorCode() != MYSQL_NO_PRIVILEGE) {
                throw refused;
            }
            return UNKNOWN;
        }
        return new OpenWork(writers, Duration.ofSeconds((long) Math.ceil(seconds)), complete);
    }
}
