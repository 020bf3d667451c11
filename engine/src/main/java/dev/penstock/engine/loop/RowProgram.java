package dev.penstock.engine.loop;

import dev.penstock.engine.batch.Batch;
import dev.penstock.engine.batch.Vector;
import dev.penstock.engine.flow.Inlet;
import dev.penstock.engine.flow.Need;
import dev.penstock.engine.flow.Output;
import dev.penstock.expression.Type;
import dev.penstock.expression.error.Abort;
import dev.penstock.expression.error.Failure;
import dev.penstock.expression.error.RowError;
import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Computes terms for each row of a batch in one generated loop. A term that is just an input column costs nothing. */
public final class RowProgram {
    /** Adds the step, the port and the source row to the message of an ABORT. */
    interface Placer {
        Failure place(Abort abort, String port, long position);
    }

    /** An output with a loop of its own, which runs after the main one and reads these columns. */
    record Apart(String port, List<Integer> columns, int output, Supplier<RowLoop> loops) {}

    private final List<Apart> apart;
    private final Placer placer;
    private final int[] passedFrom;
    private final List<Type> types;
    private final List<String> ports;
    private final List<Runnable> afterEachBatch;
    private final @Nullable Supplier<RowLoop> loops;
    private final @Nullable RowLoop shared;

    RowProgram(
            int[] passedFrom,
            List<Type> types,
            List<String> ports,
            @Nullable Supplier<RowLoop> loops,
            boolean remembersRows,
            List<Apart> apart,
            List<Runnable> afterEachBatch,
            Placer placer) {
        this.apart = apart;
        this.placer = placer;
        this.afterEachBatch = afterEachBatch;
        this.passedFrom = passedFrom;
        this.types = types;
        this.ports = ports;
        this.loops = loops;
        shared = remembersRows && loops != null ? loops.get() : null;
    }

    public Need need() {
        return shared == null ? Need.ANY_ROWS : Need.ONE_STREAM;
    }

    /**
     * For one thread. It gives the rows that had no error, with a column for each output. If the program remembers
     * earlier rows, it waits for its turn.
     */
    public Inlet.Conversion runner() {
        if (loops == null) {
            return (batch, out) -> batch.project(passedFrom);
        }
        RowLoop loop = shared != null ? shared : loops.get();
        List<RowLoop> others = apart.stream().map(each -> each.loops().get()).toList();
        return (batch, out) -> run(loop, others, batch, out);
    }

    private Batch run(RowLoop loop, List<RowLoop> others, Batch batch, Output out) {
        int size = batch.size();
        Vector[] outputs = new Vector[passedFrom.length];
        for (int i = 0; i < outputs.length; i++) {
            outputs[i] = passedFrom[i] >= 0 ? batch.column(passedFrom[i]) : Vector.of(types.get(i), size);
        }
        if (shared != null) {
            out.awaitTurn();
        }
        loop.batch = batch;
        loop.bind(batch.columns(), outputs);
        BitSet failed = new BitSet();
        runRows(loop, ports, batch, failed, out);
        for (int i = 0; i < others.size(); i++) {
            Apart each = apart.get(i);
            others.get(i).bind(each.columns().stream().map(batch::column).toArray(Vector[]::new), new Vector[] {
                outputs[each.output()]
            });
            runRows(others.get(i), List.of(each.port()), batch, failed, out);
        }
        afterEachBatch.forEach(Runnable::run);
        return failed.isEmpty() ? batch.with(outputs) : batch.with(outputs).keep(row -> !failed.get(row));
    }

    /** Runs the rows that have not failed, and adds those that do. */
    private void runRows(RowLoop loop, List<String> assigned, Batch batch, BitSet failed, Output out) {
        for (int from = failed.nextClearBit(0); from < batch.size(); ) {
            int next = failed.nextSetBit(from);
            int to = next < 0 ? batch.size() : next;
            try {
                loop.run(from, to);
                from = failed.nextClearBit(to);
            } catch (RowError error) {
                out.fail(batch, loop.currentRow, assigned.get(loop.currentAssignment), error);
                failed.set(loop.currentRow);
                from = failed.nextClearBit(loop.currentRow);
            } catch (Abort abort) {
                throw placer.place(abort, assigned.get(loop.currentAssignment), batch.position(loop.currentRow));
            }
        }
    }
}
