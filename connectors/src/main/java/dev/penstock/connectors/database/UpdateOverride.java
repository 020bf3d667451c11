package dev.penstock.connectors.database;

import dev.penstock.connectors.jdbc.Identifiers;
import dev.penstock.connectors.jdbc.SqlParameters;
import dev.penstock.connectors.jdbc.SqlText;
import dev.penstock.connectors.jdbc.SqlText.Token;
import dev.penstock.engine.plan.WriteRequest;
import dev.penstock.expression.error.Failure;
import dev.penstock.expression.error.Suggestion;
import dev.penstock.model.Column;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A hand-written UPDATE with a {@code ?} for each {@code :TU.column}.
 *
 * @param columns the number of each among those that are linked
 */
record UpdateOverride(String sql, int[] columns) {
    static @Nullable UpdateOverride of(WriteRequest request, SqlParameters parameters, SqlText.Syntax syntax) {
        List<String> statements = parameters.statements(request.load().updateOverride());
        String step = "Step " + request.context().name();
        if (statements.isEmpty()) {
            return null;
        }
        if (statements.size() > 1) {
            throw Failure.user(step + ": the update override must be one statement");
        }
        List<Token> tokens = SqlText.tokens(statements.getFirst(), syntax);
        List<String> linked = request.columns().stream().map(Column::name).toList();
        StringBuilder sql = new StringBuilder();
        IntStream.Builder columns = IntStream.builder();
        for (int i = 0; i < tokens.size(); i++) {
            if (i + 3 < tokens.size()
                    && tokens.get(i).is(":")
                    && tokens.get(i + 1).is("TU")
                    && tokens.get(i + 2).is(".")) {
                i += 3;
                String name = Identifiers.unquoted(tokens.get(i).text());
                columns.add(IntStream.range(0, linked.size())
                        .filter(column -> linked.get(column).equalsIgnoreCase(name))
                        .findFirst()
                        .orElseThrow(() -> Failure.user(step + ": the update override uses :TU." + name
                                + ", which is not a linked column" + Suggestion.among(name, linked))));
                sql.append('?');
            } else {
                sql.append(tokens.get(i).text());
            }
        }
        return new UpdateOverride(sql.toString(), columns.build().toArray());
    }
}
