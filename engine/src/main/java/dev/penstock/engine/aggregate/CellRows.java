package dev.penstock.engine.aggregate;

import dev.penstock.engine.batch.LongVector;
import java.util.Arrays;

/** Some rows of a Pivot, dealt out to their cells, which are numbered from 1. */
final class CellRows {
    private final Accumulator.Rows none;
    private final Accumulator.Rows[] cells;

    CellRows(Accumulator.Rows all, LongVector numbers) {
        int highest = 0;
        for (int i = 0; i < all.count(); i++) {
            highest = Math.max(highest, (int) numbers.get(all.rows()[i]));
        }
        int[] counts = new int[highest + 1];
        for (int i = 0; i < all.count(); i++) {
            counts[(int) numbers.get(all.rows()[i])]++;
        }
        none = part(all, 0);
        cells = new Accumulator.Rows[counts.length];
        Arrays.setAll(cells, cell -> counts[cell] == 0 ? none : part(all, counts[cell]));
        for (int i = all.count() - 1; i >= 0; i--) {
            int cell = (int) numbers.get(all.rows()[i]);
            int place = --counts[cell];
            cells[cell].rows()[place] = all.rows()[i];
            cells[cell].groups()[place] = all.groups()[i];
        }
    }

    private static Accumulator.Rows part(Accumulator.Rows all, int count) {
        return new Accumulator.Rows(all.batch(), all.firstNumber(), new int[count], new int[count], count);
    }

    Accumulator.Rows of(int cell) {
        return cell < cells.length ? cells[cell] : none;
    }
}
