package dev.penstock.connectors.database;

import static java.util.Objects.requireNonNull;

import dev.penstock.connectors.jdbc.Cursor;
import dev.penstock.connectors.jdbc.ResultCursor;
import dev.penstock.connectors.jdbc.SqlColumn;
import dev.penstock.connectors.jdbc.SqlText;
import dev.penstock.connectors.jdbc.SqlValues;
import dev.penstock.engine.batch.Batch;
import dev.penstock.engine.batch.Vector;
import dev.penstock.engine.flow.Resources;
import dev.penstock.engine.plan.KeyedReader;
import dev.penstock.expression.Kind;
import dev.penstock.expression.error.Failure;
import java.sql.PreparedStatement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Asks a table for the rows with some keys, many keys a query. Its group's targets wait until it is closed. */
final class KeyedTableReader implements KeyedReader {
    /** Within Oracle's limit on a list and SQL Server's on parameters. */
    private static final int MOST_VALUES = 500;

    private final TableRead read;
    private final int[] keyColumns;
    private @Nullable Ready ready;

    /** @param usable the keys that the database compares as the engine does, or more loosely */
    private record Ready(TableRead.Plan plan, PortValues ports, int[] usable) {}

    KeyedTableReader(TableRead read, int[] keyColumns) {
        this.read = read;
        this.keyColumns = keyColumns;
    }

    @Override
    public void open() {
        read.transaction.access.open();
        read.check();
        read.prepare();
        TableRead.Plan plan = requireNonNull(read.transaction.call(read.doing(), read::plan));
        int[] usable = IntStream.range(0, keyColumns.length)
                .filter(key -> compares(
                        column(plan, keyColumns[key]),
                        plan.moves().get(keyColumns[key]).to().type().kind()))
                .toArray();
        ready = new Ready(plan, new PortValues(plan.moves(), plan.columns(), read.request.context()), usable);
    }

    private static SqlColumn column(TableRead.Plan plan, int wanted) {
        return plan.columns().get(plan.moves().get(wanted).from());
    }

    private static boolean compares(SqlColumn column, Kind port) {
        Kind kind = column.type().kind();
        if (kind == Kind.STRING) {
            return port == kind
                    && (column.isPadded()
                            || column.isUuid()
                            || column.jdbcType() == Types.VARCHAR
                            || column.jdbcType() == Types.NVARCHAR);
        }
        return column.jdbcType() != Types.REAL
                && (kind == port || (kind.isNumber() && port.isNumber()) || (kind.isTime() && port.isTime()));
    }

    @Override
    public boolean isPadded(int column) {
        return column(requireNonNull(ready).plan(), column).isPadded();
    }

    @Override
    public void read(Batch keys, Consumer<Batch> rows) {
        int[] usable = requireNonNull(ready).usable();
        // Keys that the database may take for equal go into one query, so that no row comes twice.
        Map<Long, Map<List<String>, Integer>> alike = new LinkedHashMap<>();
        for (int row = 0; row < keys.size(); row++) {
            int at = row;
            if (IntStream.of(usable).anyMatch(key -> cannotMatch(keys.column(key), at, keyColumns[key]))) {
                continue;
            }
            List<String> texts = IntStream.of(usable)
                    .mapToObj(key -> keys.column(key).isNull(at)
                            ? ""
                            : "=" + keys.column(key).text(at))
                    .toList();
            alike.computeIfAbsent(LooseKeys.hash(keys, row, usable), hash -> new HashMap<>())
                    .putIfAbsent(texts, row);
        }
        List<Integer> asked = new ArrayList<>();
        for (Map<List<String>, Integer> same : alike.values()) {
            asked.addAll(same.values());
            if (asked.size() * usable.length >= MOST_VALUES) {
                query(keys, asked, rows);
                asked.clear();
            }
        }
        if (!asked.isEmpty()) {
            query(keys, asked, rows);
        }
    }

    /** A value that the column cannot hold, and that would make the database refuse the whole query. */
    private boolean cannotMatch(Vector keys, int row, int wanted) {
        String text = keys.type().kind() == Kind.STRING ? keys.text(row) : null;
        return text != null
                && (column(requireNonNull(ready).plan(), wanted).isUuid()
                        ? !SqlValues.isUuid(text)
                        : text.indexOf(0) >= 0
                                && read.transaction.database.dialect().syntax() == SqlText.Syntax.POSTGRES);
    }

    private void query(Batch keys, List<Integer> asked, Consumer<Batch> rows) {
        Ready state = requireNonNull(ready);
        read.transaction.call(read.doing(), client -> {
            SourceQuery query = read.query(client);
            PreparedStatement statement = client.prepared(
                    query.plan(condition(query, keys, asked, state.usable())).sql());
            int index = 1;
            for (int row : asked) {
                for (int key : state.usable()) {
                    Vector values = keys.column(key);
                    if (!values.isNull(row)) {
                        SqlColumn column = column(state.plan(), keyColumns[key]);
                        SqlColumn bound = new SqlColumn(
                                column.name(), values.type(), column.typeName(), column.jdbcType(), false);
                        client.dialect().values().bind(statement, index++, bound, values, row);
                    }
                }
            }
            statement.setFetchSize(1000);
            ResultCursor cursor = new ResultCursor(statement.executeQuery(), client.dialect(), Resources.BATCH_ROWS);
            for (Cursor.Part part = cursor.next(); part != null; part = cursor.next()) {
                rows.accept(state.ports().of(part.decode(), 0, (row, port, error) -> {
                    throw Failure.data(
                            read.doing() + ", port " + port + ", value '" + error.value() + "': " + error.getMessage());
                }));
            }
            return null;
        });
    }

    private @Nullable String condition(SourceQuery query, Batch keys, List<Integer> asked, int[] usable) {
        List<String> terms = IntStream.of(usable)
                .mapToObj(key -> query.term(keyColumns[key]))
                .toList();
        if (usable.length == 1 && asked.stream().noneMatch(keys.column(usable[0])::isNull)) {
            return terms.getFirst() + " IN (" + String.join(", ", Collections.nCopies(asked.size(), "?")) + ")";
        }
        return usable.length == 0
                ? null
                : asked.stream()
                        .map(row -> IntStream.range(0, usable.length)
                                .mapToObj(i ->
                                        terms.get(i) + (keys.column(usable[i]).isNull(row) ? " IS NULL" : " = ?"))
                                .collect(Collectors.joining(" AND ")))
                        .collect(Collectors.joining(" OR "));
    }

    @Override
    public void cancel() {
        read.transaction.database.cancel();
    }

    @Override
    public void close() {
        read.finish();
    }
}
