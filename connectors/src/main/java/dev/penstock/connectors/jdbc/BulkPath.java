package dev.penstock.connectors.jdbc;

import dev.penstock.engine.batch.Batch;
import dev.penstock.expression.value.Text;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A database's own format for loading many rows. */
public interface BulkPath {
    /**
     * Any thread may call this. The batch has the path's columns, in their types.
     *
     * @return null if it holds a value that only a statement can deal with
     */
    @Nullable
    Text encode(Batch rows);

    /**
     * Loads all the rows or throws.
     *
     * @param columns their names, with commas between
     * @return the number of rows that the database reported
     */
    long load(SqlClient client, String table, String columns, List<Text> rows) throws SQLException;
}
