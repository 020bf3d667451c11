package dev.penstock.engine.parse;

import dev.penstock.engine.batch.Batch;
import dev.penstock.engine.batch.LongVector;
import dev.penstock.engine.batch.TextVector;
import dev.penstock.engine.flow.Count;
import dev.penstock.engine.flow.Inlet;
import dev.penstock.engine.flow.Need;
import dev.penstock.engine.flow.Operator;
import dev.penstock.engine.flow.Output;
import dev.penstock.engine.flow.Worker;
import dev.penstock.engine.loop.ProgramBuilder;
import dev.penstock.engine.loop.RowProgram;
import dev.penstock.engine.plan.StepContext;
import dev.penstock.expression.Type;
import dev.penstock.expression.error.LossGuard;
import dev.penstock.expression.error.RowError;
import dev.penstock.expression.function.Texts;
import dev.penstock.expression.value.Text;
import dev.penstock.model.Column;
import dev.penstock.model.Names;
import dev.penstock.model.step.Flatten;
import dev.penstock.model.step.Notation;
import dev.penstock.model.step.Parse;
import dev.penstock.model.step.Port;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;

/** Runs a Flatten, or a Parse, which is a Flatten whose text is its one item. */
public final class ParseOperator implements Operator {
    private final Flatten step;
    private final boolean passive;
    private final Supplier<ItemReader> readers;
    private final int document;
    private final int batchRows;

    /** Reads the input's columns, then the texts of the fields, then the items' positions. */
    private final RowProgram program;

    public static ParseOperator of(Parse step, StepContext context) {
        return new ParseOperator(
                new Flatten(
                        step.name(),
                        null,
                        step.ports(),
                        step.from(),
                        step.format(),
                        step.delimiter(),
                        null,
                        step.fields(),
                        null,
                        false),
                context);
    }

    public ParseOperator(Flatten step, StepContext context) {
        this.step = step;
        passive = context.node().shape().passive();
        batchRows = context.resources().batchRows();
        document = context.input(0, step.from());
        String rows = passive ? null : Objects.requireNonNullElse(step.rows(), "");
        LossGuard guard = context.tally().guard(step.from());
        readers = () -> switch (step.format()) {
            case JSON -> new JsonItems(rows, step.fields());
            case XML -> new XmlItems(rows, step.fields());
            case DELIMITED ->
                new DelimitedItems(Objects.requireNonNullElse(step.delimiter(), ","), !passive, step.fields(), guard);
        };
        context.inputs(0, context.outputs(0).stream().filter(Port::enters).toList());
        context.readForErrorOutput();
        int width = context.inputs(0).size();
        Map<String, Integer> added = Names.map();
        step.fields().forEach(field -> added.put(field.name(), width + added.size()));
        Map<String, Column> fields = Names.index(step.fields(), Column::name);
        if (step.position() != null) {
            added.put(step.position(), width + added.size());
        }
        ProgramBuilder builder =
                context.program(name -> added.containsKey(name) ? added.get(name) : context.input(0, name));
        for (Port port : context.outputs(0)) {
            Column field = fields.get(port.name());
            if (field == null) {
                context.pass(builder, port);
            } else {
                builder.output(port.name(), context.type(port), step.format().conversion(field, context.settings()));
            }
        }
        program = builder.build();
    }

    @Override
    public Need need() {
        return Need.ANY_ROWS;
    }

    @Override
    public Worker worker(int input) {
        ItemReader reader = readers.get();
        Inlet.Conversion runner = program.runner();
        return (batch, out) -> {
            for (int row = 0; row < batch.size(); ) {
                row = emitSome(batch, row, reader, runner, out);
            }
        };
    }

    /** Emits the items of whole rows, until they fill a batch. Gives the next row. */
    private int emitSome(Batch batch, int from, ItemReader reader, Inlet.Conversion runner, Output out) {
        TextVector texts = (TextVector) batch.column(document);
        int capacity = Math.min(batch.size(), batchRows);
        Items items = new Items(step.fields().size(), capacity);
        LongVector positions = new LongVector(Type.INTEGER, capacity);
        int[] owners = new int[capacity];
        Text text = new Text();
        int added = 0;
        int row = from;
        for (; row < batch.size() && (passive || items.size() < batchRows); row++) {
            int first = items.size();
            try {
                if (!texts.isNull(row) && !isBlank(texts.get(row, text))) {
                    reader.read(text, items);
                }
            } catch (RowError error) {
                items.truncate(first);
                out.fail(batch, row, step.from(), error);
                continue;
            }
            boolean empty = items.size() == first;
            if (empty && step.dropEmpty()) {
                out.count(Count.FILTERED, 1);
                continue;
            }
            if (empty) {
                items.add();
            }
            added += items.size() - first - 1;
            positions.reserve(items.size());
            owners = owners.length < positions.capacity() ? Arrays.copyOf(owners, positions.capacity()) : owners;
            for (int item = first; item < items.size(); item++) {
                owners[item] = row;
                positions.set(item, item - first + 1L);
            }
            if (empty) {
                positions.setNull(first);
            }
        }
        out.count(Count.ADDED, added);
        if (items.size() > 0) {
            Batch rows = passive ? batch.keep(owners, items.size()) : batch.select(owners, items.size());
            out.emit(runner.apply(rows.plus(items.columns()).plus(positions), out));
        }
        return row;
    }

    private boolean isBlank(Text text) {
        return text.size() == 0 || (step.format() != Notation.DELIMITED && Texts.isSpaces(text));
    }
}
