package dev.penstock.engine.normalizer;

import dev.penstock.engine.batch.Batch;
import dev.penstock.engine.batch.LongVector;
import dev.penstock.engine.batch.Vector;
import dev.penstock.engine.flow.Count;
import dev.penstock.engine.flow.Need;
import dev.penstock.engine.flow.Operator;
import dev.penstock.engine.flow.Worker;
import dev.penstock.engine.plan.StepContext;
import dev.penstock.engine.sequence.Numbering;
import dev.penstock.expression.Type;
import dev.penstock.model.Names;
import dev.penstock.model.step.Normalizer;
import dev.penstock.model.step.Port;
import dev.penstock.model.step.Sequence;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** Runs a Normalizer. */
public final class NormalizerOperator implements Operator {
    /** Makes an output column for some rows of a batch, given each output row's input row. */
    private interface Maker {
        Vector make(Batch batch, int[] rows);
    }

    private final int occurrences;
    private final int sliceRows;
    private final List<Maker> makers = new ArrayList<>();
    private final List<Numbering.Share> keys = new ArrayList<>();

    public NormalizerOperator(Normalizer step, StepContext context) {
        occurrences = step.fields().stream()
                .mapToInt(field -> field.inputs().size())
                .max()
                .orElse(1);
        sliceRows = Math.max(1, context.resources().batchRows() / occurrences);
        Map<String, Normalizer.Field> fields = Names.index(step.fields(), Normalizer.Field::name);
        Map<String, Normalizer.Key> keyPorts = Names.index(step.keys(), Normalizer.Key::name);
        Map<String, Normalizer.Occurrence> numbers = Names.index(step.occurrences(), Normalizer.Occurrence::name);
        for (Port port : context.outputs(0)) {
            Normalizer.Field field = fields.get(port.name());
            Normalizer.Key key = keyPorts.get(port.name());
            if (field != null) {
                makers.add(field(
                        context.type(port),
                        field.inputs().stream()
                                .mapToInt(input -> context.input(0, input))
                                .toArray()));
            } else if (key != null) {
                Sequence rules =
                        new Sequence(step.name(), null, key.first(), null, null, null, step.reset(), null, List.of());
                int fromEnd = keys.size() + 1;
                keys.add(new Numbering(rules, key.name(), context.job().saved()).share(0));
                makers.add(
                        (batch, rows) -> batch.column(batch.width() - fromEnd).select(rows, rows.length));
            } else {
                makers.add(number(Objects.requireNonNull(numbers.get(port.name()))));
            }
        }
    }

    private Maker field(Type type, int[] inputs) {
        if (inputs.length == 1) {
            return (batch, rows) -> batch.column(inputs[0]).select(rows, rows.length);
        }
        return (batch, rows) -> {
            Vector column = Vector.of(type, rows.length);
            for (int i = 0; i < rows.length; i++) {
                if (i % occurrences < inputs.length) {
                    column.copy(i, batch.column(inputs[i % occurrences]), rows[i]);
                } else {
                    column.setNull(i);
                }
            }
            return column;
        };
    }

    private Maker number(Normalizer.Occurrence number) {
        int cycle = number.occurs() > 0 ? number.occurs() : occurrences;
        return (batch, rows) -> new LongVector(
                Type.INTEGER,
                IntStream.range(0, rows.length)
                        .mapToLong(i -> i % occurrences / Math.max(1, number.every()) % cycle + 1)
                        .toArray());
    }

    @Override
    public Need need() {
        return keys.isEmpty() ? Need.ANY_ROWS : Need.ONE_STREAM;
    }

    @Override
    public void open() {
        keys.forEach(Numbering.Share::open);
    }

    @Override
    public Worker worker(int input) {
        return (batch, out) -> {
            if (!keys.isEmpty()) {
                out.awaitTurn();
            }
            Batch keyed = batch.plus(
                    keys.reversed().stream().map(key -> key.take(batch.size())).toArray(Vector[]::new));
            out.count(Count.ADDED, (occurrences - 1L) * batch.size());
            for (int from = 0; from < batch.size(); from += sliceRows) {
                int[] rows = new int[Math.min(sliceRows, batch.size() - from) * occurrences];
                for (int i = 0; i < rows.length; i++) {
                    rows[i] = from + i / occurrences;
                }
                out.emit(batch.with()
                        .select(rows, rows.length)
                        .with(makers.stream()
                                .map(maker -> maker.make(keyed, rows))
                                .toArray(Vector[]::new)));
            }
        };
    }
}
