package dev.penstock.engine.sequence;

import dev.penstock.engine.batch.LongVector;
import dev.penstock.engine.batch.Vector;
import dev.penstock.engine.flow.Need;
import dev.penstock.engine.flow.Operator;
import dev.penstock.engine.flow.Worker;
import dev.penstock.engine.plan.StepContext;
import dev.penstock.expression.Type;
import dev.penstock.expression.check.Term;
import dev.penstock.model.step.Port;
import dev.penstock.model.step.Sequence;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Numbers the rows that pass through a Sequence, or the rows on their way into a step that it is linked to. */
public final class SequenceOperator implements Operator {
    private final Numbering numbering;
    private final Numbering.@Nullable Share share;
    private final long increment;
    /** Columns among NEXTVAL, CURRVAL and then the input's. */
    private final int[] outputs;

    public SequenceOperator(Sequence step, StepContext context) {
        this(step, context.numbering(step), context.group(), context.outputs(0), port -> context.input(0, port), true);
    }

    /**
     * @param group the load-order group
     * @param counts whether it uses numbers up, as only a linked NEXTVAL does
     */
    public SequenceOperator(
            Sequence step,
            Numbering numbering,
            int group,
            List<Port> ports,
            ToIntFunction<String> inputColumn,
            boolean counts) {
        this.numbering = numbering;
        share = counts ? numbering.share(group) : null;
        increment = step.incrementOrDefault();
        outputs = ports.stream()
                .mapToInt(port -> port.direction() == Port.Direction.THROUGH
                        ? 2 + inputColumn.applyAsInt(port.name())
                        : port.name().equals(Sequence.NEXT) ? 0 : 1)
                .toArray();
    }

    @Override
    public Need need() {
        return share == null ? Need.ANY_ROWS : Need.ONE_STREAM;
    }

    @Override
    public void open() {
        if (share != null) {
            share.open();
        }
    }

    @Override
    public Worker worker(int input) {
        return (batch, out) -> {
            out.awaitTurn();
            LongVector next = share == null
                    ? (LongVector) Vector.repeat(Term.Constant.of(numbering.start()), batch.size())
                    : share.take(batch.size());
            long[] current = new long[batch.size()];
            Arrays.setAll(current, row -> next.get(row) + (share == null ? 0 : increment));
            out.emit(batch.with(next, new LongVector(Type.BIGINT, current))
                    .plus(batch.columns())
                    .project(outputs));
        };
    }
}
