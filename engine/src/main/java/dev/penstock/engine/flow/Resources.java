package dev.penstock.engine.flow;

import dev.penstock.engine.batch.Origins;
import dev.penstock.engine.memory.Memory;

/**
 * What one run of a mapping may use.
 *
 * @param batchRows about how many rows a step should put in a batch of its own making
 * @param errorLimit as the session's
 */
public record Resources(
        int threads, int batchRows, Memory memory, Origins origins, long errorLimit, SetAside setAside) {
    public static final int BATCH_ROWS = 4096;

    /** One more than the cores, since a thread often waits for its turn or for a database. */
    public static int defaultThreads() {
        return Runtime.getRuntime().availableProcessors() + 1;
    }
}
