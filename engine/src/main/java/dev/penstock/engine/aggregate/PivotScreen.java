package dev.penstock.engine.aggregate;

import dev.penstock.engine.batch.Batch;
import dev.penstock.engine.batch.LongVector;
import dev.penstock.engine.flow.Count;
import dev.penstock.engine.flow.HeldOutput;
import dev.penstock.engine.flow.Inlet;
import dev.penstock.engine.flow.Output;
import dev.penstock.engine.key.RowTerms;
import dev.penstock.engine.plan.StepContext;
import dev.penstock.expression.error.RowError;
import dev.penstock.model.group.PivotCells;
import dev.penstock.model.step.Pivot;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Stops the rows that belong in none of a Pivot's columns, which would otherwise vanish in silence. */
final class PivotScreen implements Inlet.Conversion {
    private final Pivot step;
    private final int belongs;
    private final int key;
    private final int[] shown;
    private final List<String> shownNames;

    PivotScreen(Pivot step, StepContext context, RowTerms rows, PivotCells cells) {
        this.step = step;
        belongs = rows.column(step.pivotOn(), cells.belongs(step.columns()));
        key = rows.column(step.pivotOn(), rows.port(step.pivotOn()));
        shownNames = Stream.concat(Stream.of(step.pivotOn()), context.portsForErrors().stream())
                .toList();
        shown = shownNames.stream()
                .mapToInt(port -> rows.column(port, rows.port(port)))
                .toArray();
    }

    @Override
    public Batch apply(Batch rows, Output out) {
        LongVector isListed = (LongVector) rows.column(belongs);
        Batch kept = rows.keepTrue(isListed);
        if (step.dropOthers()) {
            out.count(Count.FILTERED, rows.size() - kept.size());
            return kept;
        }
        for (int row = 0; kept != rows && row < rows.size(); row++) {
            if (!isListed.isTrue(row)) {
                RowError error = new RowError(
                        "NO_PIVOT_COLUMN",
                        "No column stands for this value; add one, or set dropOthers",
                        Objects.requireNonNullElse(rows.column(key).text(row), "NULL"));
                new HeldOutput(out, shownNames).fail(rows.project(shown), row, step.pivotOn(), error);
            }
        }
        return kept;
    }
}
