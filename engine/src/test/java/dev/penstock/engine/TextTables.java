package dev.penstock.engine;

import dev.penstock.engine.batch.Batch;
import dev.penstock.engine.batch.Vector;
import dev.penstock.engine.flow.Count;
import dev.penstock.engine.flow.Need;
import dev.penstock.engine.flow.Operator;
import dev.penstock.engine.flow.Resources;
import dev.penstock.engine.flow.RowSource;
import dev.penstock.engine.flow.Worker;
import dev.penstock.engine.plan.Connectors;
import dev.penstock.engine.plan.ReadRequest;
import dev.penstock.engine.plan.WriteRequest;
import dev.penstock.expression.Kind;
import dev.penstock.expression.Settings;
import dev.penstock.expression.Type;
import dev.penstock.expression.check.Converter;
import dev.penstock.expression.check.Term;
import dev.penstock.expression.compile.Evaluation;
import dev.penstock.model.Dataset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Sources and targets that are lists of cells. */
record TextTables(Map<String, List<List<String>>> sources, Map<String, List<String>> targets) implements Connectors {
    private static final List<String> ROW_TYPES = List.of("", "update: ", "delete: ", "reject: ", "upsert: ");

    @Override
    public RowSource reader(ReadRequest request) {
        Dataset definition = request.tables().getFirst().definition();
        List<List<String>> rows = sources.get(definition.name());
        Resources resources = request.context().resources();
        long origin = resources.origins().register(definition.name(), "row");
        int step = resources.batchRows();
        return RowSource.of(Math.ceilDiv(rows.size(), step), number -> out -> {
            List<List<String>> part = rows.subList(number * step, Math.min(rows.size(), (number + 1) * step));
            Vector[] columns = request.columns().stream()
                    .map(wanted -> column(
                            wanted.field().type(), part, definition.columns().indexOf(wanted.column())))
                    .toArray(Vector[]::new);
            out.count(Count.IN, part.size());
            out.emit(Batch.of(columns, part.size(), origin + (long) number * step + 1));
        });
    }

    private static Vector column(Type type, List<List<String>> rows, int index) {
        Vector column = Vector.of(type, rows.size());
        for (int row = 0; row < rows.size(); row++) {
            String cell = rows.get(row).get(index);
            if (cell.equals("NULL")) {
                column.setNull(row);
            } else {
                Term text = Term.Constant.of(cell.startsWith("'") ? cell.substring(1, cell.length() - 1) : cell);
                column.set(
                        row,
                        Evaluation.of(
                                new Converter(Settings.safe()).convert(text, type, Converter.Digits.GUARDED),
                                Settings.safe()));
            }
        }
        return column;
    }

    @Override
    public Operator writer(WriteRequest request) {
        List<String> rows = targets.computeIfAbsent(request.context().name(), name -> new ArrayList<>());
        return new Operator() {
            @Override
            public Need need() {
                return Need.ONE_STREAM;
            }

            @Override
            public Worker worker(int input) {
                return (batch, out) -> {
                    out.awaitTurn();
                    for (int row = 0; row < batch.size(); row++) {
                        rows.add(ROW_TYPES.get(batch.rowType(row)) + line(request, batch, row));
                    }
                    out.count(Count.OUT, batch.size());
                };
            }
        };
    }

    private static String line(WriteRequest request, Batch batch, int row) {
        return request.definition().columns().stream()
                .map(column -> {
                    int index = request.columns().indexOf(column);
                    String text = index < 0 ? null : batch.column(index).text(row);
                    if (text == null) {
                        return "NULL";
                    }
                    return column.type().kind() == Kind.DATE
                            ? text.substring(0, 10)
                            : text.isEmpty() || !text.equals(text.strip()) ? "'" + text + "'" : text;
                })
                .collect(Collectors.joining(" | "));
    }
}
