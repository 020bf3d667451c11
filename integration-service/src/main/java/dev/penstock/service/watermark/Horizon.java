package dev.penstock.service.watermark;

import dev.penstock.connectors.database.SourceQuery;
import dev.penstock.connectors.jdbc.Cursor;
import dev.penstock.connectors.jdbc.ResultCursor;
import dev.penstock.connectors.jdbc.SqlClient;
import dev.penstock.connectors.jdbc.SqlColumn;
import dev.penstock.connectors.jdbc.SqlTable;
import dev.penstock.engine.plan.ReadRequest;
import dev.penstock.expression.error.Failure;
import dev.penstock.service.run.Cancellation;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What a watermark finds in its table before it reads. The highest value comes first and the open transactions second: any
 * row below that value which the read will not see belongs to one of them.
 *
 * @param column as SQL names it
 */
record Horizon(String column, Marks marks, @Nullable BigDecimal top, OpenWork open) {
    private static final int WAITS = 10;
    private static final Duration WAIT = Duration.ofMillis(50);

    /** No clock on earth is further ahead of UTC. */
    private static final Duration EASTMOST = Duration.ofHours(14);

    static Horizon of(SqlClient client, ReadRequest request, String name, String column, Cancellation cancellation)
            throws SQLException {
        String step = request.tables().getFirst().step();
        SqlTable table = SqlTable.require(
                client, SqlTable.withoutUnknownOwner(client, name), "The watermark of step " + step, "");
        SqlColumn found = table.column(column);
        if (found == null
                || !(found.type().kind().isTime() || found.type().kind().isNumber())) {
            throw Failure.user("The watermark of step " + step + " needs a column of times or numbers, and table "
                    + table + " has no such column " + column);
        }
        Marks marks = new Marks(found.type());
        String sql = table.sql(found);
        // One mistyped date in the future must not put the mark beyond every row to come.
        String plausible = marks.isTime()
                ? marks.literal(
                        Marks.seconds(
                                LocalDateTime.now(ZoneOffset.UTC).withNano(0).plus(EASTMOST)),
                        client.dialect())
                : null;
        // Nor must a row that the filter holds back for now, such as one of today.
        Cursor cursor = ResultCursor.of(client, SourceQuery.highest(request, table, client, column, plausible), 1);
        BigDecimal top = null;
        for (Cursor.Part part = cursor.next(); part != null; part = cursor.next()) {
            top = marks.of(part.decode().columns()[0].constant(0));
        }
        OpenWork first = OpenWork.of(client, table);
        Set<String> writers = new TreeSet<>(first.writers());
        // Most transactions end in a moment, and then the mark need not be held back for them.
        for (int wait = 0; wait < WAITS && !writers.isEmpty(); wait++) {
            cancellation.sleep(WAIT);
            writers.retainAll(OpenWork.of(client, table).writers());
        }
        return new Horizon(sql, marks, top, new OpenWork(writers, first.oldest(), first.complete()));
    }
}
