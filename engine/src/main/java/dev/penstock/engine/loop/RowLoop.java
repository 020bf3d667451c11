package dev.penstock.engine.loop;

import dev.penstock.engine.batch.Batch;
import dev.penstock.engine.batch.Vector;
import org.jspecify.annotations.Nullable;

/** What a generated row loop extends. */
public abstract class RowLoop {
    /** The row and the assignment in hand, which say where an error belongs. */
    public int currentRow;

    public int currentAssignment;
    /** The batch in hand. */
    public @Nullable Batch batch;

    /** The columns of the variables that were computed ahead of this loop. */
    public Vector[] early = {};

    public abstract void bind(Vector[] inputs, Vector[] outputs);

    public abstract void run(int from, int to);
}
