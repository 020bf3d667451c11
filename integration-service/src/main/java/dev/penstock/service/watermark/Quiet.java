package dev.penstock.service.watermark;

import dev.penstock.engine.batch.Batch;
import dev.penstock.engine.flow.Count;
import dev.penstock.engine.flow.Output;
import dev.penstock.expression.error.Failure;
import dev.penstock.expression.error.RowError;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Counts nothing, for a read that is no part of the session's rows. An error in it fails the run. */
enum Quiet implements Output {
    OUTPUT;

    @Override
    public void emit(int group, Batch batch) {}

    @Override
    public void count(Count count, long amount) {}

    @Override
    public void fail(Batch input, int row, String port, RowError error) {
        fail(0, Map.of(), port, error);
    }

    @Override
    public void fail(long position, Map<String, @Nullable String> values, String port, RowError error) {
        throw Failure.data("Cannot read the key " + port + " to detect deletes: " + error.getMessage());
    }

    @Override
    public void reject(Batch input) {}

    @Override
    public void awaitTurn() {}

    @Override
    public void endTurn() {}

    @Override
    public long chunk() {
        return 0;
    }
}
