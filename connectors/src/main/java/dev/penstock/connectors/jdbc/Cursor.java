package dev.penstock.connectors.jdbc;

import dev.penstock.engine.batch.Vector;
import dev.penstock.expression.error.RowError;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a running query. */
public interface Cursor {
    /** Rows that any thread can decode, beside other parts. */
    @FunctionalInterface
    interface Part {
        Fetched decode() throws SQLException;
    }

    /**
     * A vector for each column, of the column's own type.
     *
     * @param faults values that no port can hold, in row order; they are NULL in the vectors
     */
    record Fetched(Vector[] columns, int size, List<Fault> faults) {}

    record Fault(int row, int column, RowError error) {}

    List<SqlColumn> columns();

    /** For one thread at a time. Null at the end, when it has freed what it held. */
    @Nullable
    Part next() throws SQLException;
}
