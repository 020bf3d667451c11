package dev.penstock.service.watermark;

import dev.penstock.engine.batch.Batch;
import dev.penstock.engine.flow.ErrorsOnly;
import dev.penstock.expression.error.Failure;
import dev.penstock.expression.error.RowError;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Counts nothing, for a read that is no part of the session's rows. An error in it fails the run. */
enum Quiet implements ErrorsOnly {
    OUTPUT;

    @Override
    public void fail(Batch input, int row, String port, RowError error) {
        fail(0, Map.of(), port, error);
    }

    @Override
    public void fail(long position, Map<String, @Nullable String> values, String port, RowError error) {
        throw Failure.data("Cannot read the key " + port + " to detect deletes: " + error.getMessage());
    }
}
