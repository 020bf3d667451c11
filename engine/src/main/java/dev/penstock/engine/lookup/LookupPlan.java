package dev.penstock.engine.lookup;

import dev.penstock.engine.batch.Batch;
import dev.penstock.engine.index.Layout;
import dev.penstock.engine.index.Probe;
import dev.penstock.engine.plan.ReadRequest;
import dev.penstock.engine.plan.StepContext;
import dev.penstock.engine.source.SourceOperator;
import dev.penstock.expression.error.RowError;
import dev.penstock.model.Binding;
import dev.penstock.model.Names;
import dev.penstock.model.step.Lookup;
import dev.penstock.model.step.Match;
import dev.penstock.model.step.Port;
import dev.penstock.model.step.SourceQualifier;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the static and the dynamic form of a Lookup have in common. */
final class LookupPlan {
    private static final Pattern SQL_PARTS =
            Pattern.compile("(?is)--[^\\n]*+|/\\*.*?\\*/|'[^']*+'|\"[^\"]*+\"|[()]|\\b(order\\s+by)\\b");

    final Lookup step;
    final List<Port> columns;
    final List<Match> matches;
    private final StepContext context;
    private final @Nullable SourceQualifier qualifier;

    LookupPlan(Lookup step, StepContext context) {
        this.step = step;
        this.context = context;
        qualifier = step.qualifier() == null
                ? null
                : (SourceQualifier) context.job()
                        .graph()
                        .node(step.qualifier())
                        .orElseThrow()
                        .step();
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
        return qualifier != null
                ? qualifier.sortedPorts() > 0 || endsInOrderBy(qualifier.query())
                : endsInOrderBy(step.query());
    }

    /** One in a comment, a literal, a subquery or a window function orders no result. */
    private static boolean endsInOrderBy(@Nullable String query) {
        int depth = 0;
        for (Matcher part = SQL_PARTS.matcher(Objects.requireNonNullElse(query, "")); part.find(); ) {
            depth += part.group().equals("(") ? 1 : part.group().equals(")") ? -1 : 0;
            if (depth == 0 && part.group(1) != null) {
                return true;
            }
        }
        return false;
    }

    LookupTable table(List<Port> stored) {
        // A table's rows come in no order of their own, so their values must give one.
        boolean byValue = !ordersItself()
                && switch (step.onMultiple()) {
                    case ERROR -> false;
                    case FIRST, LAST -> true;
                    case ANY, ALL -> !readsFile();
                };
        return new LookupTable(
                new LookupTable.Spec(
                        reading(),
                        matches,
                        stored,
                        byValue ? Layout.Order.BY_VALUE : Layout.Order.AS_ADDED,
                        step.ignoreCase(),
                        step.uncached() && step.dynamic() == null && qualifier == null),
                context);
    }

    private boolean readsFile() {
        return reading().apply(columns).tables().stream().anyMatch(table -> {
            Binding binding = context.job().session().binding(table.step());
            return table.definition().format() != null || binding.format() != null || binding.file() != null;
        });
    }

    private Function<List<Port>, ReadRequest> reading() {
        if (qualifier == null) {
            ReadRequest.Query query = new ReadRequest.Query(
                    step.query() == null ? step.filter() : null, null, 0, false, step.query(), null, null);
            return LookupTable.reading(
                    context, step.name(), step.dataset(context.job().graph().folder()), query);
        }
        StepContext reader = context.of(qualifier.name());
        Map<String, Port> byName = Names.index(columns, Port::name);
        List<String> linked = reader.node().outputs().getFirst().ports().stream()
                .flatMap(port -> Stream.ofNullable(byName.get(port.name())))
                .map(Port::name)
                .toList();
        return ports -> SourceOperator.request(qualifier, reader, ports, linked);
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
