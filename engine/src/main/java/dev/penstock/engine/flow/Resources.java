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

    /** No more than the cores: a thread that loses its core holds up all who wait for its turn. Two overlap waits. */
    public static int defaultThreads() {
        return Math.max(2, Runtime.getRuntime().availableProcessors());
    }
}
