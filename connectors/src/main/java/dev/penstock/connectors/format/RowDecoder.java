package dev.penstock.connectors.format;

import dev.penstock.engine.batch.Batch;
import dev.penstock.engine.batch.Field;
import dev.penstock.engine.batch.Vector;
import dev.penstock.engine.flow.Count;
import dev.penstock.engine.flow.Output;
import dev.penstock.engine.plan.ReadRequest;
import dev.penstock.engine.plan.StepContext;
import dev.penstock.expression.Kind;
import dev.penstock.model.Column;
import dev.penstock.model.text.Json;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Makes batches of the cells of one file, and accounts for each record. For any thread. */
public final class RowDecoder {
    private final Reading reading;
    private final Headings headings;
    private final List<ReadRequest.Wanted> wanted;
    private final @Nullable FieldReader[] readers;
    private final int[] fields;
    private final long origin;
    private final TotalRows totals;

    /** @param unit what the cells' lines count: "line", "row" or "record" */
    public RowDecoder(Reading reading, Headings headings, String unit, boolean foreignNumbers) {
        this.reading = reading;
        this.headings = headings;
        StepContext context = reading.request().context();
        wanted = reading.request().columns();
        readers = new FieldReader[wanted.size()];
        fields = new int[wanted.size()];
        NumberForm numbers = NumberForm.of(reading.format(), context.settings(), foreignNumbers);
        for (int i = 0; i < readers.length; i++) {
            Column column = wanted.get(i).column();
            Field port = wanted.get(i).field();
            if (column != null) {
                fields[i] = headings.fieldOf(column);
                readers[i] = new FieldReader(
                        port, column, reading.format(), numbers, context.tally().guard(port.name()));
            }
        }
        totals = new TotalRows(reading, headings);
        origin = context.resources().origins().register(reading.name(), unit);
    }

    /** Whether the batches keep the cells' bytes, which then cannot be used again. */
    public boolean keepsBytes() {
        return IntStream.range(0, fields.length)
                .anyMatch(i -> fields[i] >= 0 && wanted.get(i).field().type().kind() == Kind.STRING);
    }

    /** @param linesBefore is added to the cells' lines */
    public void emit(Cells cells, long linesBefore, Output out) {
        emit(cells, new Vector[readers.length], linesBefore, out);
    }

    /** @param values the columns that the reader has made itself; the others are null */
    public void emit(Cells cells, @Nullable Vector[] values, long linesBefore, Output out) {
        int rows = cells.rows;
        Vector[] columns = new Vector[values.length];
        for (int i = 0; i < values.length; i++) {
            Vector made = values[i];
            columns[i] = made != null ? made : read(cells, i);
        }
        long[] positions = new long[rows];
        for (int row = 0; row < rows; row++) {
            positions[row] = origin + linesBefore + cells.lines[row];
        }
        out.count(Count.IN, (long) rows + cells.skipped);
        BitSet dropped = totals.settle(cells);
        out.count(Count.FILTERED, (long) cells.skipped + dropped.cardinality());
        Batch batch = new Batch(columns, rows, positions, null);
        if (!cells.faults.isEmpty()) {
            failFaults(batch, cells, values, out);
            cells.faults.keySet().forEach(dropped::set);
        }
        out.emit(dropped.isEmpty() ? batch : batch.keep(row -> !dropped.get(row)));
    }

    private void failFaults(Batch batch, Cells cells, @Nullable Vector[] made, Output out) {
        cells.faults.forEach((row, fault) -> {
            Map<String, @Nullable String> texts = new LinkedHashMap<>();
            for (int i = 0; i < made.length; i++) {
                boolean isCell = made[i] == null && readers[i] != null && fields[i] >= 0;
                texts.put(
                        wanted.get(i).field().name(),
                        isCell ? cells.text(row, fields[i]) : batch.column(i).text(row));
            }
            out.fail(batch.position(row), texts, fault.column(), fault.error());
        });
    }

    private Vector read(Cells cells, int index) {
        FieldReader reader = readers[index];
        Column column = wanted.get(index).column();
        if (reader == null || column == null) {
            return Vector.nulls(wanted.get(index).field().type(), cells.rows);
        }
        if (fields[index] >= 0) {
            return reader.read(cells, fields[index]);
        }
        Cells made = new Cells(1);
        for (int row = 0; row < cells.rows; row++) {
            made.beginRow();
            if (column.holds() == Column.Holds.OTHER_COLUMNS) {
                made.set(0, others(cells, row));
            } else if (row == 0) {
                made.set(0, reading.name());
            } else {
                made.mark(0, 0);
            }
            made.endRow(row);
        }
        Vector values = reader.read(made, 0);
        made.faults.forEach(cells.faults::putIfAbsent);
        return values;
    }

    private String others(Cells cells, int row) {
        ObjectNode object = Json.MAPPER.createObjectNode();
        headings.others().forEach((heading, field) -> object.put(heading, cells.text(row, field)));
        return object.toString();
    }
}
