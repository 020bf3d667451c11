package dev.penstock.service.watermark;

import dev.penstock.engine.batch.Batch;
import dev.penstock.engine.flow.Count;
import dev.penstock.engine.flow.Output;
import dev.penstock.expression.error.RowError;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An output whose emitted batches go to someone else first. */
record Intercepted(Output out, Consumer<Batch> rows) implements Output {
    @Override
    public void emit(int group, Batch batch) {
        rows.accept(batch);
    }

    @Override
    public void count(Count count, long amount) {
        out.count(count, amount);
    }

    @Override
    public void fail(Batch input, int row, String port, RowError error) {
        out.fail(input, row, port, error);
    }

    @Override
    public void fail(long position, Map<String, @Nullable String> values, String port, RowError error) {
        out.fail(position, values, port, error);
    }

    @Override
    public void reject(Batch input) {
        out.reject(input);
    }

    @Override
    public void awaitTurn() {
        out.awaitTurn();
    }

    @Override
    public void endTurn() {
        out.endTurn();
    }

    @Override
    public long chunk() {
        return out.chunk();
    }
}
