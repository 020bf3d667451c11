package dev.penstock.connectors.database;

import dev.penstock.engine.batch.Batch;
import dev.penstock.engine.memory.Spool;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Merges the spooled rows of several targets in the order of their source rows. Of the changes that one source row makes,
 * deletes come first, children before parents; then parents before children, and in one table updates before inserts.
 */
final class SpoolMerge {
    private final class Head {
        final TableWriter writer;
        final Spool spool;
        final int table;
        Batch batch;
        int nextBatch = 1;
        int row;

        Head(TableWriter writer, Spool spool, int table) {
            this.writer = writer;
            this.spool = spool;
            this.table = table;
            batch = spool.batch(0);
        }

        int rank() {
            return ChangeSet.rank(table, batch.rowType(row));
        }

        boolean precedes(Head other) {
            long mine = batch.position(row);
            long theirs = other.batch.position(other.row);
            return mine != theirs ? mine < theirs : rank() < other.rank();
        }
    }

    private final List<Head> heads = new ArrayList<>();

    SpoolMerge(List<TableWriter> writers, Map<TableWriter, Spool> spools) {
        for (TableWriter writer : writers) {
            Spool spool = spools.get(writer);
            if (spool != null) {
                heads.add(new Head(writer, spool, ChangeSet.tableNumber(writers, writer)));
            }
        }
    }

    /** Moves rows up to the end of a batch. False if there were none left. */
    boolean moveSome(ChangeSet into) {
        if (heads.isEmpty()) {
            return false;
        }
        Head first;
        do {
            first = heads.getFirst();
            for (Head head : heads) {
                first = head.precedes(first) ? head : first;
            }
            int end = heads.size() == 1 ? first.batch.size() : first.row + 1;
            into.add(first.writer, first.batch, null, first.row, end);
            first.row = end;
        } while (first.row < first.batch.size());
        if (first.nextBatch < first.spool.batchCount()) {
            first.batch = first.spool.batch(first.nextBatch++);
            first.row = 0;
        } else {
            heads.remove(first);
        }
        return true;
    }
}
