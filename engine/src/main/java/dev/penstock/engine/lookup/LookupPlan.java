package dev.penstock.engine.lookup;

import dev.penstock.engine.batch.Batch;
import dev.penstock.engine.index.Probe;
import dev.penstock.engine.plan.ReadRequest;
import dev.penstock.engine.plan.StepContext;
import dev.penstock.expression.error.RowError;
import dev.penstock.model.Binding;
import dev.penstock.model.Dataset;
import dev.penstock.model.step.Lookup;
import dev.penstock.model.step.Match;
import dev.penstock.model.step.Port;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the static and the dynamic form of a Lookup have in common. */
final class LookupPlan {
    final Lookup step;
    final List<Port> columns;
    final List<Match> matches;
    private final StepContext context;

    LookupPlan(Lookup step, StepContext context) {
        this.step = step;
        this.context = context;
        columns = step.columns(context.job().graph().folder());
        matches = Match.all(step.condition(), columns, step.prefix(), context.checker(), context.settings());
    }

    /** The column behind an output port, or null if the port is passed through. */
    @Nullable
    Port columnOf(Port output) {
        return output.direction() == Port.Direction.THROUGH
                ? null
                : columns.stream()
                        .filter(column -> step.portOf(column).equals(output.name()))
                        .findFirst()
                        .orElse(null);
    }

    /** The columns to keep, in their declared order, given those that something reads. */
    List<Port> stored(Collection<Port> wanted) {
        boolean byAll = !ordersItself()
                && (step.onMultiple() == Lookup.OnMultiple.FIRST || step.onMultiple() == Lookup.OnMultiple.LAST);
        return columns.stream()
                .filter(column -> wanted.contains(column) || (byAll && column.leaves()))
                .toList();
    }

    private boolean ordersItself() {
        return step.query() != null
                && Pattern.compile("(?i)\\border\\s+by\\b[^)]*$")
                        .matcher(step.query())
                        .find();
    }

    LookupTable table(List<Port> stored) {
        Dataset dataset = step.dataset(context.job().graph().folder());
        Binding binding = context.job().session().binding(step.name());
        boolean inFile = dataset.format() != null || binding.format() != null || binding.file() != null;
        // A table's rows come in no order of their own, so their values must give one.
        boolean byValue = !ordersItself()
                && switch (step.onMultiple()) {
                    case ERROR -> false;
                    case FIRST, LAST -> true;
                    case ANY, ALL -> !inFile;
                };
        ReadRequest.Query query = new ReadRequest.Query(
                step.query() == null ? step.filter() : null, null, 0, false, step.query(), null, null);
        return new LookupTable(
                new LookupTable.Spec(
                        dataset,
                        query,
                        matches,
                        stored,
                        byValue,
                        step.ignoreCase(),
                        step.uncached() && step.dynamic() == null),
                context);
    }

    /** The match that the policy picks, or -1 if it allows only one and there are more. */
    int pick(Probe probe, int row) {
        return step.onMultiple() == Lookup.OnMultiple.ERROR
                ? probe.only(row)
                : probe.first(row, step.onMultiple() == Lookup.OnMultiple.LAST);
    }

    RowError several(Batch values, int row) {
        String sought = IntStream.range(0, matches.size())
                .mapToObj(i -> Objects.requireNonNullElse(values.column(i).text(row), "NULL"))
                .collect(Collectors.joining(", "));
        return new RowError(
                "SEVERAL_MATCHES",
                "More than one row of the lookup " + step.name() + " matches " + sought
                        + "; make its key unique, or set onMultiple to first, last, any or all",
                sought);
    }

    String blamedPort() {
        return matches.getFirst().column().name();
    }
}
