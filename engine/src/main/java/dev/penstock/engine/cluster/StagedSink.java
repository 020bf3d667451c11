package dev.penstock.engine.cluster;

import dev.penstock.engine.flow.Count;
import dev.penstock.engine.flow.Need;
import dev.penstock.engine.flow.Operator;
import dev.penstock.engine.flow.Worker;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes the rows that leave a stage to the staging folder, in order. */
final class StagedSink implements Operator {
    private final StagedPart.Writer writer;
    private final KeySample.@Nullable Builder sample;
    private volatile Messages.@Nullable Rows rows;

    /** @param keys by which they will be dealt, if they will */
    StagedSink(Path folder, long partBytes, @Nullable Keys keys) {
        writer = new StagedPart.Writer(folder, partBytes);
        sample = keys == null ? null : new KeySample.Builder(keys);
    }

    @Override
    public Need need() {
        return Need.ONE_STREAM;
    }

    @Override
    public Worker worker(int input) {
        return (batch, out) -> {
            byte[] bytes = batch.encode();
            out.awaitTurn();
            writer.add(bytes);
            if (sample != null) {
                sample.add(batch);
            }
            out.count(Count.OUT, batch.size());
        };
    }

    @Override
    public void finish(int input) {
        rows = new Messages.Rows(writer.finish(), sample == null ? List.of() : List.of(sample.build()));
    }

    Messages.Rows rows() {
        return Objects.requireNonNull(rows, "Rows were wanted before they had all been staged");
    }

    @Override
    public void close() {
        writer.close();
    }
}
