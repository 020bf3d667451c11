package dev.penstock.engine.flow;

import dev.penstock.engine.batch.Batch;
import dev.penstock.engine.batch.Field;
import java.util.List;

/** Hears of the rows that reach no target and no error output. Calls come one at a time, in the order of the chunks. */
public interface SetAside {
    /** The run fails after this call if the row is one more than it tolerates. */
    void failed(FailedRow row);

    void rejected(String step, List<Field> fields, Batch rows);
}
