package dev.penstock.service.design;

import dev.penstock.engine.batch.Batch;
import dev.penstock.engine.flow.Count;
import dev.penstock.engine.flow.ForwardingOutput;
import dev.penstock.engine.flow.Output;
import dev.penstock.engine.flow.RowSource;
import dev.penstock.expression.error.RowError;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The first rows of a reader. For one thread. */
final class FirstRows implements RowSource {
    private final RowSource whole;
    private int left;
    private boolean cut;

    FirstRows(RowSource whole, int most) {
        this.whole = whole;
        left = most;
    }

    /** Whether there were more. */
    boolean wasCut() {
        return cut;
    }

    @Override
    public void open() {
        whole.open();
    }

    @Override
    public boolean emptyIsNull() {
        return whole.emptyIsNull();
    }

    @Override
    public boolean isPadded(int column) {
        return whole.isPadded(column);
    }

    @Override
    public @Nullable Chunk next() {
        Chunk chunk = cut ? null : whole.next();
        return chunk == null ? null : out -> chunk.read(new Limiting(out));
    }

    @Override
    public void cancel() {
        whole.cancel();
    }

    @Override
    public void close() {
        whole.close();
    }

    /** Rows that fail use up the sample too, or a file in the wrong format would be read to its end. */
    private final class Limiting implements ForwardingOutput {
        private final Output out;

        Limiting(Output out) {
            this.out = out;
        }

        @Override
        public Output out() {
            return out;
        }

        private int take(int rows) {
            int taken = Math.min(left, rows);
            left -= taken;
            cut |= taken < rows;
            out.count(Count.FILTERED, rows - taken);
            return taken;
        }

        @Override
        public void emit(int group, Batch batch) {
            int taken = take(batch.size());
            out.emit(group, batch.keep(row -> row < taken));
        }

        @Override
        public void fail(long position, Map<String, @Nullable String> values, String port, RowError error) {
            if (take(1) == 1) {
                out.fail(position, values, port, error);
            }
        }
    }
}
