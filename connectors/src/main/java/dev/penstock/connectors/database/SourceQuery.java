package dev.penstock.connectors.database;

import static java.util.Objects.requireNonNull;

import dev.penstock.connectors.jdbc.Fitting;
import dev.penstock.connectors.jdbc.Identifiers;
import dev.penstock.connectors.jdbc.SqlClient;
import dev.penstock.connectors.jdbc.SqlColumn;
import dev.penstock.connectors.jdbc.SqlParameters;
import dev.penstock.connectors.jdbc.SqlTable;
import dev.penstock.connectors.jdbc.SqlText;
import dev.penstock.connectors.jdbc.SqlText.Token;
import dev.penstock.engine.plan.ReadRequest;
import dev.penstock.expression.Type;
import dev.penstock.expression.error.Failure;
import dev.penstock.model.Column;
import dev.penstock.model.step.Port;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the SELECT of a source, a Source Qualifier or a lookup. */
public final class SourceQuery {
    private record Selected(String sql, SqlColumn column) {}

    private final ReadRequest request;
    private final List<SqlTable> tables;
    private final SqlClient client;
    private final SqlText.Syntax syntax;
    private final String step;
    private final String filter;
    private final String join;
    /** What the SQL calls each table. */
    private final List<String> labels = new ArrayList<>();

    SourceQuery(ReadRequest request, List<SqlTable> tables, SqlParameters parameters, SqlClient client) {
        this.request = request;
        this.tables = tables;
        this.client = client;
        syntax = client.dialect().syntax();
        step = "Step " + request.context().name();
        filter = condition(parameters, request.query().filter());
        join = condition(parameters, request.query().join());
        List<Token> written = SqlText.code(filter + "\n" + join, syntax);
        IntStream.range(0, tables.size()).forEach(index -> labels.add(label(index, written)));
    }

    private String condition(SqlParameters parameters, @Nullable String written) {
        List<String> statements = parameters.statements(written);
        if (statements.size() > 1) {
            throw Failure.user(step + ": a filter or a join is one condition, with no semicolon");
        }
        return statements.isEmpty() ? "" : statements.getFirst().replaceFirst("(?i)^WHERE\\b", "");
    }

    /** Hand-written conditions may call a table by its step's name, its definition's or its own, whatever it is bound to. */
    private String label(int index, List<Token> written) {
        SqlTable table = tables.get(index);
        ReadRequest.Table source = request.tables().get(index);
        boolean repeated = tables.stream()
                        .filter(other -> other.name().equals(table.name()))
                        .count()
                > 1;
        List<String> names = repeated
                ? List.of(source.step())
                : List.of(source.step(), source.definition().name(), table.name());
        for (int i = 0; i + 1 < written.size(); i++) {
            if (written.get(i + 1).is(".")
                    && names.stream()
                            .anyMatch(Identifiers.unquoted(written.get(i).text())::equalsIgnoreCase)) {
                return i > 0 && written.get(i - 1).is(".")
                        ? table.sql()
                        : written.get(i).text();
            }
        }
        return repeated ? table.identifiers().quoted(table.identifiers().stored(source.step())) : table.sql();
    }

    private String reference(int index) {
        String table = tables.get(index).sql();
        return labels.get(index).equals(table) ? table : table + " " + labels.get(index);
    }

    private Selected select(int table, String name) {
        SqlColumn column = Drift.column(step, tables.get(table), name);
        return new Selected(labels.get(table) + "." + tables.get(table).sql(column), column);
    }

    private @Nullable Selected select(ReadRequest.Wanted wanted) {
        ReadRequest.Table table = wanted.table();
        Column column = wanted.column();
        return table == null || column == null ? null : select(request.tables().indexOf(table), column.name());
    }

    /** The query for the highest value of a column among the rows of a source of one table, up to a literal if one is given. */
    public static String highest(
            ReadRequest request, SqlTable table, SqlClient client, String column, @Nullable String atMost)
            throws SQLException {
        SourceQuery query = new SourceQuery(
                request, List.of(table), SqlParameters.of(request.context().job(), client.dialect()), client);
        String term = query.select(0, column).sql();
        return "SELECT MAX(" + term + ")" + query.fromAndWhere(atMost == null ? null : term + " <= " + atMost);
    }

    /** The term for one of the request's columns. */
    String term(int wanted) {
        return requireNonNull(select(request.columns().get(wanted))).sql();
    }

    /** The columns behind ports of a qualifier, whether or not a later step reads them. */
    private List<Selected> behind(Stream<String> ports) {
        List<String> steps =
                request.tables().stream().map(ReadRequest.Table::step).toList();
        return ports.flatMap(port -> request.context().node().wires().stream()
                        .filter(wire -> wire.toPort().name().equals(port)))
                .filter(wire -> steps.contains(wire.from().node().name()))
                .map(wire -> select(
                        steps.indexOf(wire.from().node().name()),
                        wire.fromPort().name()))
                .toList();
    }

    /** @param restriction one more condition, or null */
    TableRead.Plan plan(@Nullable String restriction) throws SQLException {
        ReadRequest.Query query = request.query();
        List<Selected> selected = new ArrayList<>();
        List<Fitting.Move> moves = new ArrayList<>();
        for (ReadRequest.Wanted wanted : request.columns()) {
            Selected column = select(wanted);
            moves.add(
                    column == null
                            ? new Fitting.Move(-1, wanted.field().type(), wanted.field())
                            : Drift.move(step, add(selected, column), column.column(), wanted.field()));
        }
        List<Selected> order = query.sortedPorts() == 0
                ? List.of()
                : behind(request.context().node().shape().outputs().getFirst().ports().stream()
                        .limit(query.sortedPorts())
                        .map(Port::name));
        if (query.distinct()) {
            Stream.concat(behind(request.linkedPorts().stream()).stream(), order.stream())
                    .forEach(column -> add(selected, column));
        }
        if (selected.isEmpty()) {
            selected.add(new Selected("1", new SqlColumn("1", Type.INTEGER, "integer", Types.INTEGER, true)));
        }
        // DISTINCT allows ordering only by the very terms that it selects.
        boolean nested = query.distinct() && !order.isEmpty();
        String sql = "SELECT " + (query.distinct() ? "DISTINCT " : "")
                + IntStream.range(0, selected.size())
                        .mapToObj(i -> selected.get(i).sql() + (nested ? " AS c" + i : ""))
                        .collect(Collectors.joining(", "))
                + fromAndWhere(restriction);
        if (!order.isEmpty()) {
            sql = (nested ? "SELECT * FROM (" + sql + ") q" : sql) + " ORDER BY "
                    + order.stream()
                            .distinct()
                            .map(column -> client.dialect()
                                    .ascending(nested ? "c" + selected.indexOf(column) : column.sql(), column.column()))
                            .collect(Collectors.joining(", "));
        }
        return new TableRead.Plan(sql, selected.stream().map(Selected::column).toList(), moves);
    }

    private static int add(List<Selected> selected, Selected column) {
        if (!selected.contains(column)) {
            selected.add(column);
        }
        return selected.indexOf(column);
    }

    private String fromAndWhere(@Nullable String restriction) throws SQLException {
        List<String> from = new ArrayList<>();
        Set<Integer> joined = new HashSet<>();
        List<String> conditions =
                new ArrayList<>(List.of(liftJoins(join, from, joined), liftJoins(filter, from, joined)));
        if (tables.size() > 1 && join.isBlank() && joined.isEmpty()) {
            conditions.addAll(keyJoins());
        }
        conditions.add(Objects.requireNonNullElse(restriction, ""));
        IntStream.range(0, tables.size())
                .filter(index -> !joined.contains(index))
                .forEach(index -> from.add(reference(index)));
        String where = conditions.stream()
                .filter(condition -> !SqlText.code(condition, syntax).isEmpty())
                .map(condition -> "(" + condition + "\n)")
                .collect(Collectors.joining(" AND "));
        return " FROM " + String.join(", ", from) + (where.isEmpty() ? "" : " WHERE " + where) + trailingOrder();
    }

    /** PowerCenter pastes a filter at the end of its query, so people put ORDER BY there. */
    private String trailingOrder() {
        List<Token> tokens = SqlText.tokens(filter, syntax);
        String order =
                tokens.stream().skip(conditionEnd(tokens)).map(Token::text).collect(Collectors.joining());
        return order.isEmpty() ? "" : " " + order + "\n";
    }

    private static int conditionEnd(List<Token> tokens) {
        int depth = 0;
        for (int i = 0; i < tokens.size(); i++) {
            depth += tokens.get(i).is("(") ? 1 : tokens.get(i).is(")") ? -1 : 0;
            if (depth == 0 && tokens.get(i).is("ORDER", "LIMIT", "FETCH")) {
                return i;
            }
        }
        return tokens.size();
    }

    /** Moves Informatica's <code>{ A LEFT OUTER JOIN B ON ... }</code> to the FROM clause, and gives what is left. */
    private String liftJoins(String condition, List<String> from, Set<Integer> joined) {
        List<Token> all = SqlText.tokens(condition, syntax);
        List<Token> tokens = all.subList(0, conditionEnd(all));
        StringBuilder rest = new StringBuilder();
        int before = from.size();
        for (int i = 0; i < tokens.size(); i++) {
            List<Token> braced = tokens.get(i).is("{")
                    ? tokens.stream()
                            .skip(i + 1L)
                            .takeWhile(token -> !token.is("}"))
                            .toList()
                    : List.of();
            if (braced.stream().anyMatch(token -> token.is("JOIN"))) {
                from.add(joinedTables(braced, joined));
                i += braced.size() + 1;
            } else {
                rest.append(tokens.get(i).text());
            }
        }
        return from.size() == before
                ? rest.toString()
                : rest.toString().replaceAll("(?i)^\\s*(AND|WHERE)\\b|\\bAND\\s*$", "");
    }

    private String joinedTables(List<Token> braced, Set<Integer> joined) {
        StringBuilder sql = new StringBuilder();
        boolean tableComes = true;
        for (int i = 0; i < braced.size(); i++) {
            Token token = braced.get(i);
            if (!tableComes || token.form() == SqlText.Form.BLANK || token.is("(")) {
                sql.append(token.text());
                tableComes |= token.is("JOIN");
            } else if (i + 1 < braced.size() && braced.get(i + 1).is(".")) {
                i++;
            } else if (!token.is("oj")) {
                int index = tableCalled(Identifiers.unquoted(token.text()));
                joined.add(index);
                sql.append(reference(index));
                tableComes = false;
            }
        }
        return sql + "\n";
    }

    private int tableCalled(String name) {
        List<IntFunction<String>> namings = List.of(
                i -> request.tables().get(i).step(),
                i -> request.tables().get(i).definition().name(),
                i -> tables.get(i).name());
        return namings.stream()
                .flatMapToInt(naming -> IntStream.range(0, tables.size())
                        .filter(i -> naming.apply(i).equalsIgnoreCase(name)))
                .findFirst()
                .orElseThrow(() -> Failure.user(step + ": the join names " + name + ", which is none of its sources"));
    }

    /** The database's foreign keys, unless the filter names every table and so is taken for the join. */
    private List<String> keyJoins() throws SQLException {
        Set<String> named = SqlText.names(filter, syntax);
        List<String> conditions = new ArrayList<>();
        int[] sets = IntStream.range(0, tables.size()).toArray();
        for (int child = 0; child < tables.size(); child++) {
            for (SqlTable.Reference key : tables.get(child).references(client)) {
                for (int parent = 0; parent < tables.size(); parent++) {
                    if (parent != child && tables.get(parent).name().equals(key.parent())) {
                        if (sets[child] == sets[parent]) {
                            throw Failure.user(step
                                    + ": more than one foreign key connects its sources; say which to use in its join");
                        }
                        int from = sets[child];
                        int to = sets[parent];
                        Arrays.setAll(sets, i -> sets[i] == from ? to : sets[i]);
                        for (int i = 0; i < key.columns().size(); i++) {
                            conditions.add(select(child, key.columns().get(i)).sql() + " = "
                                    + select(parent, key.parentColumns().get(i)).sql());
                        }
                    }
                }
            }
        }
        boolean filterJoins = labels.stream().map(Identifiers::simpleName).allMatch(named::contains);
        if (IntStream.of(sets).distinct().count() > 1 && !filterJoins) {
            throw Failure.user(
                    step
                            + " has no join, and no foreign keys connect its sources; write the join, or 1 = 1 for every combination");
        }
        return conditions;
    }
}
