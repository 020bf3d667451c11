package dev.penstock.engine.union;

import dev.penstock.engine.flow.Need;
import dev.penstock.engine.flow.Operator;
import dev.penstock.engine.flow.Worker;
import dev.penstock.engine.plan.StepContext;
import java.util.List;
import java.util.stream.IntStream;

/** Runs a Union. The execution feeds its inputs in order, so it only hands batches on. */
public final class UnionOperator implements Operator {
    private final List<int[]> passed;

    public UnionOperator(StepContext context) {
        passed = IntStream.range(0, context.node().shape().inputs().size())
                .mapToObj(input -> context.inputs(input, context.outputs(0)))
                .toList();
    }

    @Override
    public Need need() {
        return Need.ANY_ROWS;
    }

    @Override
    public Worker worker(int input) {
        return (batch, out) -> out.emit(batch.project(passed.get(input)));
    }
}
