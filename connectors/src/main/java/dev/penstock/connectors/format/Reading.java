package dev.penstock.connectors.format;

import dev.penstock.engine.plan.ReadRequest;
import dev.penstock.expression.Settings;
import dev.penstock.expression.error.Loss;
import dev.penstock.expression.error.RowError;
import dev.penstock.model.Column;
import dev.penstock.model.file.FileFormat;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a step wants of one file. */
public record Reading(ReadRequest request, FileFormat format, InputFile file) {
    /** The columns of the definition that are fields of the file, wanted or not. */
    public List<Column> fields() {
        return request.tables().getFirst().definition().columns().stream()
                .filter(column -> column.holds() == Column.Holds.FIELD)
                .toList();
    }

    /** The columns that some port reads and that hold this, each once. */
    public List<Column> wanted(Column.Holds holds) {
        return request.columns().stream()
                .map(ReadRequest.Wanted::column)
                .filter(Objects::nonNull)
                .filter(column -> column.holds() == holds)
                .distinct()
                .toList();
    }

    public Settings settings() {
        return request.context().settings();
    }

    public int batchRows() {
        return request.context().resources().batchRows();
    }

    public String name() {
        return file.name();
    }

    /** Counts a record that lacks fields or has too many. Gives the row error, or null if PowerCenter lets it pass. */
    public @Nullable RowError misshapen(String how) {
        try {
            request.context().tally().guard("").lose(Loss.FIELD_COUNT, null, how);
            return null;
        } catch (RowError error) {
            return error;
        }
    }
}
