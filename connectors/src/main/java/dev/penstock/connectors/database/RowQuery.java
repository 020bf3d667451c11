package dev.penstock.connectors.database;

import dev.penstock.connectors.jdbc.SqlParameters;
import dev.penstock.connectors.jdbc.SqlText;
import dev.penstock.connectors.jdbc.SqlText.Form;
import dev.penstock.connectors.jdbc.SqlText.Token;
import dev.penstock.expression.error.Failure;
import dev.penstock.expression.error.RowError;
import dev.penstock.expression.error.Suggestion;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One statement of an SQL step, with a {@code ?} for each {@code ?port?}.
 *
 * @param bound the input column of each
 * @param changes whether it may be more than a query
 */
record RowQuery(String sql, int[] bound, boolean changes) {
    private static final Pattern PASTED = Pattern.compile("~([\\p{L}\\p{N}_$#@]++)~");
    private static final Pattern NAMES = Pattern.compile("[\\p{L}\\p{N}_.]++(?: *+, *+[\\p{L}\\p{N}_.]++)*+");

    /** @param columns the input column of a port, by name */
    static List<RowQuery> of(String script, Map<String, Integer> columns, SqlText.Syntax syntax) {
        return SqlText.statements(script, syntax).stream()
                .map(sql -> one(sql, columns, syntax))
                .toList();
    }

    private static RowQuery one(String statement, Map<String, Integer> columns, SqlText.Syntax syntax) {
        List<Token> tokens = SqlText.tokens(statement, syntax);
        StringBuilder sql = new StringBuilder();
        IntStream.Builder bound = IntStream.builder();
        for (int i = 0; i < tokens.size(); i++) {
            sql.append(tokens.get(i).text());
            if (isBetween("?", tokens, i)) {
                String port = tokens.get(i + 1).text();
                Integer column = columns.get(port);
                if (column == null) {
                    throw Failure.user("The query uses ?" + port + "?, which is not an input port"
                            + Suggestion.among(port, columns.keySet()));
                }
                bound.add(column);
                i += 2;
            }
        }
        return new RowQuery(sql.toString(), bound.build().toArray(), !SqlText.startsWith(statement, syntax, "SELECT"));
    }

    private static boolean isBetween(String mark, List<Token> tokens, int at) {
        return at + 2 < tokens.size()
                && tokens.get(at).is(mark)
                && tokens.get(at + 1).form() == Form.WORD
                && tokens.get(at + 2).is(mark);
    }

    static boolean pastes(String script, Map<String, Integer> columns) {
        return PASTED.matcher(script).results().anyMatch(found -> columns.containsKey(found.group(1)));
    }

    /**
     * Puts a row's text in place of each {@code ~port~}: escaped in a string, and elsewhere only if it is names or numbers.
     * A query that is nothing but one port takes its statements from the row.
     */
    static String paste(String script, Function<String, @Nullable String> texts, SqlText.Syntax syntax) {
        Matcher whole = PASTED.matcher(script.strip().replaceFirst(";$", ""));
        if (whole.matches()) {
            return Objects.requireNonNullElse(texts.apply(whole.group(1)), "");
        }
        List<Token> tokens = SqlText.tokens(script, syntax);
        StringBuilder sql = new StringBuilder();
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            boolean bare = isBetween("~", tokens, i);
            String text = bare ? "~" + tokens.get(i + 1).text() + "~" : token.text();
            i += bare ? 2 : 0;
            sql.append(
                    token.form() == Form.BLANK
                            ? text
                            : PASTED.matcher(text).replaceAll(found -> {
                                String value = texts.apply(found.group(1));
                                return Matcher.quoteReplacement(
                                        value == null ? found.group() : safe(value, found.group(), token));
                            }));
        }
        return sql.toString();
    }

    private static String safe(String value, String port, Token place) {
        if (place.form() == Form.STRING || place.form() == Form.ESCAPED_STRING) {
            return SqlParameters.escaped(value, place);
        }
        if (!NAMES.matcher(value).matches()) {
            throw new RowError(
                    "NOT_A_NAME",
                    port + " takes names or numbers, with commas between them. For any other value write "
                            + port.replace('~', '?'),
                    value);
        }
        return value;
    }
}
