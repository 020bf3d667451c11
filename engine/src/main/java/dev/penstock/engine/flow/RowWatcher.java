package dev.penstock.engine.flow;

import dev.penstock.engine.batch.Batch;
import dev.penstock.engine.batch.Field;
import java.util.List;

/** Sees the rows that pass between steps, for previews and traces. Calls may come from any of a run's threads. */
public interface RowWatcher {
    /** @param fields the batch's first columns: the ports that the step reads */
    void entered(String step, List<Field> fields, Batch rows);

    /** @param fields the batch's first columns: the group's ports that later steps use */
    void left(String step, int group, List<Field> fields, Batch rows);
}
