package dev.penstock.engine.lookup;

import dev.penstock.engine.batch.Batch;
import dev.penstock.engine.batch.RowType;
import dev.penstock.engine.batch.TimeVector;
import dev.penstock.engine.batch.Vector;
import dev.penstock.engine.flow.Count;
import dev.penstock.engine.flow.Inlet;
import dev.penstock.engine.flow.Need;
import dev.penstock.engine.flow.Operator;
import dev.penstock.engine.flow.Output;
import dev.penstock.engine.flow.Resources;
import dev.penstock.engine.flow.Worker;
import dev.penstock.engine.index.ChangingRows;
import dev.penstock.engine.index.Indexing;
import dev.penstock.engine.index.Layout;
import dev.penstock.engine.index.Probe;
import dev.penstock.engine.index.Rows;
import dev.penstock.engine.loop.ProgramBuilder;
import dev.penstock.engine.loop.RowProgram;
import dev.penstock.engine.plan.ReadRequest;
import dev.penstock.engine.plan.StepContext;
import dev.penstock.expression.Kind;
import dev.penstock.expression.Type;
import dev.penstock.expression.check.Converter;
import dev.penstock.expression.check.Term;
import dev.penstock.expression.error.RowError;
import dev.penstock.model.Names;
import dev.penstock.model.Target;
import dev.penstock.model.catalog.Filed;
import dev.penstock.model.graph.Graph;
import dev.penstock.model.step.Dimension;
import dev.penstock.model.step.Match;
import dev.penstock.model.step.Port;
import dev.penstock.model.step.TargetInstance;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a Dimension: a lookup of each key's newest row that remembers what the run has changed. */
public final class DimensionOperator implements Operator {
    private final Dimension step;
    private final Resources resources;
    private final List<Port> stored;
    private final List<Type> types;
    private final LookupTable table;
    private final RowProgram program;
    private final Counter surrogates = new Counter();
    private final int keyCount;
    private final int[] overwritten;
    private final int[] historic;
    private final int[] outputs;
    /** Stored columns, or -1 where the dimension has none. */
    private final int surrogate;

    private final int validFrom;
    private final int validTo;
    private final int currentFlag;
    private final int version;
    /** The program gives the keys, then a first version's stored columns, then what closes a row. */
    private final int closedAt;

    private final int closedFlag;
    private @Nullable ChangingRows changes;
    private List<StoredForm> forms = List.of();

    public DimensionOperator(Dimension step, StepContext context) {
        this.step = step;
        resources = context.resources();
        // Matches are ordered by the stored columns, so these go first to make the last match the newest.
        List<String> age = Stream.of(step.version(), step.validFrom(), step.surrogateKey())
                .filter(Objects::nonNull)
                .toList();
        Map<String, Port> columns =
                Names.index(context.node().shape().outputs().getFirst().ports(), Port::name);
        stored = Stream.concat(
                        age.stream().map(name -> Objects.requireNonNull(columns.get(name))),
                        context.node().shape().outputs().getFirst().ports().stream())
                .distinct()
                .toList();
        types = stored.stream().map(context::type).toList();
        surrogate = column(step.surrogateKey());
        validFrom = column(step.validFrom());
        validTo = column(step.validTo());
        currentFlag = column(step.currentFlag());
        version = column(step.version());
        keyCount = step.keys().size();
        historic = step.history().stream().mapToInt(this::column).toArray();
        Set<String> fixed = step.housekeeping();
        fixed.addAll(step.keys());
        fixed.addAll(step.history());
        overwritten = IntStream.range(0, stored.size())
                .filter(i -> !fixed.contains(stored.get(i).name()))
                .toArray();
        outputs = context.outputs(0).stream().mapToInt(stored::indexOf).toArray();

        List<Match> matches = step.keys().stream()
                .map(this::column)
                .map(i -> new Match(stored.get(i), Match.Relation.EQUAL, firstVersion(i, context), types.get(i)))
                .toList();
        table = new LookupTable(
                new LookupTable.Spec(
                        LookupTable.reading(
                                context,
                                boundAs(context),
                                step.definition(context.job().graph().folder()).orElseThrow(),
                                ReadRequest.Query.ALL),
                        matches,
                        stored,
                        Layout.Order.BY_VALUE_NULLS_LOW,
                        false,
                        false),
                context);
        if (surrogate >= 0) {
            table.observe(rows -> surrogates.raise(rows.column(keyCount + surrogate), rows.size()));
        }
        ProgramBuilder builder = context.program(0);
        Indexing.addValues(builder, matches);
        IntStream.range(0, stored.size())
                .forEach(i -> builder.output(stored.get(i).name(), types.get(i), firstVersion(i, context)));
        closedAt = validTo < 0
                ? -1
                : builder.output(
                        stored.get(validTo).name(),
                        types.get(validTo),
                        moment(step.effectiveOrDefault(), validTo, context));
        closedFlag = currentFlag < 0
                ? -1
                : builder.output(stored.get(currentFlag).name(), types.get(currentFlag), flag(false, context));
        program = builder.build();
    }

    /** It must read the very table that its target step loads, wherever the session puts that. */
    private String boundAs(StepContext context) {
        Graph graph = context.job().graph();
        Optional<Filed> own = graph.folder().locate(Target.class, step.target());
        return graph.nodes().stream()
                .filter(node -> node.step() instanceof TargetInstance target
                        && graph.folder()
                                .locate(Target.class, target.targetName())
                                .equals(own))
                .map(Graph.Node::name)
                .filter(unused -> context.job().session().binding(step.name()).table() == null)
                .findFirst()
                .orElse(step.name());
    }

    private int column(@Nullable String name) {
        return IntStream.range(0, stored.size())
                .filter(i -> stored.get(i).name().equalsIgnoreCase(name))
                .findFirst()
                .orElse(-1);
    }

    /** The value as the target will store it, so that a rerun sees no change. */
    private Term firstVersion(int column, StepContext context) {
        if (column == validFrom || column == validTo) {
            return moment(
                    column == validFrom
                            ? step.effectiveOrDefault()
                            : Objects.requireNonNullElse(step.openEnd(), "NULL"),
                    column,
                    context);
        }
        if (column == currentFlag) {
            return flag(true, context);
        }
        Term value = context.checker()
                .check(
                        column == surrogate || column == version
                                ? "1"
                                : Names.quote(stored.get(column).name()));
        return new Converter(context.settings()).convert(value, types.get(column), Converter.Digits.ROUNDED);
    }

    private Term moment(String expression, int column, StepContext context) {
        Type type = types.get(column);
        String cut = type.kind() == Kind.DATE
                ? "TRUNC(%s\n)"
                : type.scale() >= 0 && type.scale() < 3 ? "TRUNC(%s\n, 'SS')" : "%s";
        return context.checker().check(expression.equals("NULL") ? expression : cut.formatted(expression), type);
    }

    private Term flag(boolean current, StepContext context) {
        Type type = types.get(currentFlag);
        return context.checker()
                .check(type.kind() == Kind.STRING ? (current ? "'Y'" : "'N'") : current ? "1" : "0", type);
    }

    @Override
    public Need need() {
        return Need.ONE_STREAM;
    }

    @Override
    public void open() {
        changes = new ChangingRows(table.index(), resources);
        forms = stored.stream().map(table::formOf).toList();
    }

    @Override
    public Worker worker(int input) {
        Inlet.Conversion runner = program.runner();
        return (batch, out) -> {
            Batch live = batch;
            if (!batch.isAllInserts()) {
                out.reject(batch.keep(row -> batch.rowType(row) == RowType.REJECT));
                live = batch.keep(row -> batch.rowType(row) != RowType.REJECT);
            }
            Batch rows = table.asStored(runner.apply(live, out));
            Probe probe = table.index().probe(rows);
            int[] newest = IntStream.range(0, rows.size())
                    .map(row -> probe.first(row, true))
                    .toArray();
            out.awaitTurn();
            Pass pass = new Pass(rows, out);
            for (int row = 0; row < rows.size(); row++) {
                try {
                    pass.take(row, probe, newest[row]);
                } catch (RowError error) {
                    out.fail(
                            batch,
                            batch.rowOf(rows.ordinal(row)),
                            rows.rowType(row) == RowType.DELETE ? step.keys().getFirst() : "effective",
                            error);
                }
            }
            out.emit(rows.with()
                    .select(pass.causes, pass.count)
                    .with(pass.versions.select(pass.given, pass.count))
                    .project(outputs)
                    .withRowTypes(pass.rowTypes));
        };
    }

    /** One batch's changes. */
    private final class Pass {
        final Rows versions;
        final int[] causes;
        final int[] given;
        final byte[] rowTypes;
        int count;
        private final Batch rows;
        private final Vector[] incoming;
        private final ChangingRows.View view;
        private final Output out;

        Pass(Batch rows, Output out) {
            this.rows = rows;
            this.out = out;
            incoming = Arrays.copyOfRange(rows.columns(), keyCount, keyCount + stored.size());
            view = Objects.requireNonNull(changes).view(rows);
            versions = new Rows(types, rows.size());
            causes = new int[2 * rows.size()];
            given = new int[causes.length];
            rowTypes = new byte[causes.length];
        }

        void take(int row, Probe original, int newest) {
            if (rows.rowType(row) == RowType.DELETE) {
                throw new RowError(
                        "DELETE_IN_DIMENSION",
                        "A Dimension takes no row that is marked for delete; route such rows past it",
                        Objects.requireNonNullElse(rows.column(0).text(row), "NULL"));
            }
            int old = view.copyTo(versions, row);
            old = old >= 0 || newest == original.missing() ? old : versions.add(original.columns(), newest);
            if (old < 0) {
                insert(row, 1);
            } else if (historic.length > 0 && isClosed(row, old)) {
                requireLater(row, old);
                insert(row, nextVersion(old));
            } else if (differs(historic, row, old)) {
                requireLater(row, old);
                close(row, old);
                insert(row, nextVersion(old));
            } else if (differs(overwritten, row, old)) {
                requireLater(row, old);
                for (int column : overwritten) {
                    versions.column(column).copy(old, incoming[column], row);
                }
                view.put(row, versions, given(row, old, RowType.UPDATE));
            } else {
                out.count(Count.FILTERED, 1);
            }
        }

        private long nextVersion(int old) {
            return version < 0 ? 1 : Counter.get(versions.column(version), old) + 1;
        }

        /** Something else has ended the key, which now comes back. */
        private boolean isClosed(int row, int old) {
            return closedFlag >= 0
                    && forms.get(currentFlag).isSame(rows.column(closedFlag), row, versions.column(currentFlag), old);
        }

        private boolean differs(int[] columns, int row, int old) {
            for (int column : columns) {
                if (!forms.get(column).isSame(incoming[column], row, versions.column(column), old)) {
                    return true;
                }
            }
            return false;
        }

        private void requireLater(int row, int old) {
            if (validFrom >= 0
                    && incoming[validFrom] instanceof TimeVector effective
                    && versions.column(validFrom) instanceof TimeVector began
                    && !began.isNull(old)
                    && (effective.isNull(row) || effective.micros(row) < began.micros(old))) {
                throw new RowError(
                        "CHANGE_OUT_OF_ORDER",
                        "The change is not dated at or after " + began.text(old)
                                + ", when the newest row of its key in " + step.target()
                                + " began; sort the changes by their date",
                        effective.text(row));
            }
        }

        private void close(int row, int old) {
            if (closedAt >= 0) {
                versions.column(validTo).copy(old, rows.column(closedAt), row);
            }
            if (closedFlag >= 0) {
                versions.column(currentFlag).copy(old, rows.column(closedFlag), row);
            }
            if (closedAt >= 0 || closedFlag >= 0) {
                given(row, old, RowType.UPDATE);
                out.count(Count.ADDED, 1);
            }
        }

        private void insert(int row, long number) {
            int added = versions.add(incoming, row);
            if (surrogate >= 0) {
                surrogates.next(versions.column(surrogate), added);
            }
            if (version >= 0) {
                Counter.set(versions.column(version), added, number);
            }
            view.put(row, versions, given(row, added, RowType.INSERT));
        }

        private int given(int row, int changed, byte type) {
            causes[count] = row;
            given[count] = changed;
            rowTypes[count++] = type;
            return changed;
        }
    }

    @Override
    public void close() {
        table.close();
        if (changes != null) {
            changes.close();
        }
    }
}
