package dev.penstock.connectors.postgres;

import dev.penstock.connectors.jdbc.Cursor;
import dev.penstock.connectors.jdbc.Identifiers;
import dev.penstock.connectors.jdbc.ResultCursor;
import dev.penstock.connectors.jdbc.Routine;
import dev.penstock.connectors.jdbc.SqlClient;
import dev.penstock.engine.batch.Batch;
import dev.penstock.engine.batch.Vector;
import dev.penstock.expression.Kind;
import dev.penstock.model.step.Port;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Calls routines in plain SQL. A function takes only its inputs, and either kind gives its outputs back as a row. */
final class PostgresRoutines {
    private final Map<String, Boolean> isProcedure = new ConcurrentHashMap<>();

    String statement(SqlClient client, String name, Function<Boolean, String> arguments) throws SQLException {
        Boolean procedure = isProcedure.get(name);
        if (procedure == null) {
            List<String> path = Identifiers.of(client).storedParts(name);
            procedure = client.texts(
                            "SELECT prokind FROM pg_proc p JOIN pg_namespace n ON n.oid = pronamespace"
                                    + " WHERE proname = ? AND (nspname = ? OR ? = '' AND pg_function_is_visible(p.oid))",
                            path.getLast(),
                            path.getFirst(),
                            path.size() > 1 ? path.getFirst() : "")
                    .contains("p");
            isProcedure.put(name, procedure);
        }
        return (procedure ? "CALL " : "SELECT * FROM ") + name + "(" + arguments.apply(procedure) + ")";
    }

    Routine.Returned call(SqlClient client, Routine routine, Batch arguments, int row) throws SQLException {
        PreparedStatement statement = client.prepared(statement(
                client,
                routine.name(),
                procedure -> routine.parameters().stream()
                        .filter(port -> procedure || port.enters())
                        .map(port -> port.enters() ? "?" : "NULL")
                        .collect(Collectors.joining(", "))));
        int inputs = (int) routine.parameters().stream().filter(Port::enters).count();
        for (int i = 0; i < inputs; i++) {
            // Untyped text takes the parameter's type, where a double would find no routine that takes an integer.
            String text = arguments.column(i).text(row);
            statement.setObject(
                    i + 1,
                    text != null && arguments.column(i).type().kind() == Kind.BINARY ? "\\x" + text : text,
                    Types.OTHER);
        }
        if (!statement.execute()) {
            return new Routine.Returned(List.of(), new Cursor.Fetched(new Vector[0], 1, List.of()));
        }
        try (ResultSet result = statement.getResultSet()) {
            ResultCursor cursor = new ResultCursor(result, client.dialect(), 1);
            return new Routine.Returned(cursor.columns(), cursor.fetch(1));
        }
    }
}
