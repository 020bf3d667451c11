package dev.penstock.engine.window;

import dev.penstock.engine.batch.LongVector;
import dev.penstock.engine.memory.Spool;

/** Walks through sorted rows, and knows where the current row's group and its ties start and end. Ends are exclusive. */
final class Place {
    /** What a row's mark says that it starts. */
    static final long TIE = 1;

    static final long GROUP = 2;

    long row = -1;
    long groupStart;
    long groupEnd;
    long tieStart;
    long tieEnd;
    long denseRank;

    private final long rows;
    private final Cursor groupScout;
    private final Cursor tieScout;

    Place(Spool marks, long rows) {
        this.rows = rows;
        groupScout = new Cursor(marks);
        tieScout = new Cursor(marks);
    }

    void advance() {
        row++;
        if (row == groupEnd) {
            groupStart = row;
            groupEnd = next(groupScout, GROUP);
            denseRank = 0;
        }
        if (row == tieEnd) {
            tieStart = row;
            tieEnd = next(tieScout, TIE);
            denseRank++;
        }
    }

    private long next(Cursor scout, long mark) {
        for (long ahead = row + 1; ahead < rows; ahead++) {
            int at = scout.seek(ahead);
            if (((LongVector) scout.values()).get(at) >= mark) {
                return ahead;
            }
        }
        return rows;
    }
}
