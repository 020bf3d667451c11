package dev.penstock.engine.aggregate;

import dev.penstock.engine.batch.Batch;
import dev.penstock.engine.batch.LongVector;
import dev.penstock.engine.flow.Count;
import dev.penstock.engine.flow.Output;
import dev.penstock.engine.key.RowTerms;
import dev.penstock.expression.error.RowError;
import dev.penstock.model.group.PivotCells;
import dev.penstock.model.step.Pivot;
import java.util.Objects;

/** Stops the rows that belong in none of a Pivot's columns, which would otherwise vanish in silence. */
final class PivotScreen {
    private final Pivot step;
    private final int belongs;
    private final int key;

    PivotScreen(Pivot step, RowTerms rows, PivotCells cells) {
        this.step = step;
        belongs = rows.column(step.pivotOn(), cells.belongs());
        key = rows.column(step.pivotOn(), rows.port(step.pivotOn()));
    }

    /** @param rows computed from the input, less those that failed */
    Batch apply(Batch input, Batch rows, Output out) {
        LongVector isListed = (LongVector) rows.column(belongs);
        Batch kept = rows.keepTrue(isListed);
        if (step.dropOthers()) {
            out.count(Count.FILTERED, rows.size() - kept.size());
            return kept;
        }
        for (int row = 0, inputRow = 0; kept != rows && row < rows.size(); row++) {
            if (!isListed.isTrue(row)) {
                RowError error = new RowError(
                        "NO_PIVOT_COLUMN",
                        "No column stands for this value; add one, or set dropOthers",
                        Objects.requireNonNullElse(rows.column(key).text(row), "NULL"));
                while (input.ordinal(inputRow) < rows.ordinal(row)) {
                    inputRow++;
                }
                out.fail(input, inputRow, step.pivotOn(), error);
            }
        }
        return kept;
    }
}
