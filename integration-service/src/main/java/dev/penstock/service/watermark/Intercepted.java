package dev.penstock.service.watermark;

import dev.penstock.engine.batch.Batch;
import dev.penstock.engine.flow.ForwardingOutput;
import dev.penstock.engine.flow.Output;
import java.util.function.Consumer;

/** An output whose emitted batches go to someone else first. */
record Intercepted(Output out, Consumer<Batch> rows) implements ForwardingOutput {
    @Override
    public void emit(int group, Batch batch) {
        rows.accept(batch);
    }
}
