package dev.penstock.service.trace;

import dev.penstock.engine.batch.Batch;
import dev.penstock.engine.batch.Field;
import dev.penstock.engine.batch.Origins;
import dev.penstock.engine.batch.TextVector;
import dev.penstock.engine.batch.Vector;
import dev.penstock.engine.flow.FailedRow;
import dev.penstock.engine.flow.RowWatcher;
import dev.penstock.engine.flow.SetAside;
import dev.penstock.expression.error.Failure;
import dev.penstock.model.Definition;
import dev.penstock.model.graph.Graph;
import dev.penstock.model.step.Filter;
import dev.penstock.model.step.TargetInstance;
import dev.penstock.model.step.Transformation;
import dev.penstock.model.step.UpdateStrategy;
import dev.penstock.service.reject.Reject;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Picks rows by their key, and then knows them by their place in their source, whatever becomes of their values. */
final class Follower implements RowWatcher, SetAside {
    private static final class Seen {
        final List<Trace.TracedRow> entered = new ArrayList<>();
        final Map<String, List<Trace.TracedRow>> left = new LinkedHashMap<>();
        final List<String> errors = new ArrayList<>();
        int rejected;
    }

    private static final int MOST_FOLLOWED = 100_000;

    private final TraceRequest request;
    private final Graph graph;
    private final Origins origins;
    private final int kept;
    private final @Nullable BigDecimal number;
    private final Set<Long> followed = new HashSet<>();
    private final Set<String> places = new HashSet<>();
    private final Map<String, Seen> seen = new LinkedHashMap<>();

    Follower(TraceRequest request, Graph graph, Origins origins) {
        this.request = request;
        this.graph = graph;
        this.origins = origins;
        kept = Objects.requireNonNullElse(request.rows(), 20);
        number = number(request.value());
    }

    private static @Nullable BigDecimal number(@Nullable String text) {
        return text != null && text.matches("-?\\d{1,38}(\\.\\d{1,38})?") ? new BigDecimal(text) : null;
    }

    private Seen at(String step) {
        return seen.computeIfAbsent(step, name -> new Seen());
    }

    @Override
    public synchronized void entered(String step, List<Field> fields, Batch rows) {
        keep(pick(fields, rows, false), "", fields, rows, () -> at(step).entered);
    }

    @Override
    public synchronized void left(String step, int group, List<Field> fields, Batch rows) {
        String name = graph.node(step).orElseThrow().outputs().get(group).name();
        keep(
                pick(fields, rows, true),
                name,
                fields,
                rows,
                () -> at(step).left.computeIfAbsent(name, key -> new ArrayList<>()));
    }

    private int[] pick(List<Field> fields, Batch rows, boolean byKey) {
        if (request.value() == null) {
            return IntStream.range(0, Math.min(rows.size(), kept)).toArray();
        }
        for (int column = 0; byKey && column < fields.size(); column++) {
            if (isKeyPort(fields.get(column).name())) {

                follow(rows, rows.column(column));
            }
        }
        return followed.isEmpty()
                ? new int[0]
                : IntStream.range(0, rows.size())
                        .filter(row -> followed.contains(rows.position(row)))
                        .limit(kept)
                        .toArray();
    }

    private boolean isKeyPort(String name) {
        return request.port() == null || request.port().equalsIgnoreCase(name);
    }

    private void follow(Batch rows, Vector column) {
        boolean isText = column instanceof TextVector;
        for (int row = 0; row < rows.size() && followed.size() < MOST_FOLLOWED; row++) {
            if (isKey(column.text(row), isText) && followed.add(rows.position(row))) {
                places.add(origins.of(rows.position(row)).name() + "/" + Origins.row(rows.position(row)));
            }
        }
    }

    /** 6666.00 in a number's port is the key 6666, and so is text that is padded with blanks. */
    private boolean isKey(@Nullable String text, boolean isText) {
        if (text == null) {
            return false;
        }
        BigDecimal other = isText || number == null || !text.contains(".") ? null : number(text);
        return text.stripTrailing().equals(request.value()) || (other != null && other.compareTo(number) == 0);
    }

    private void keep(
            int[] picked, String group, List<Field> fields, Batch rows, Supplier<List<Trace.TracedRow>> list) {
        List<String> names = fields.stream().map(Field::name).toList();
        for (int i = 0; i < picked.length && list.get().size() < kept; i++) {
            long position = rows.position(picked[i]);
            list.get()
                    .add(new Trace.TracedRow(
                            group,
                            Reject.ACTIONS.get(rows.rowType(picked[i])),
                            origins.of(position).name(),
                            Origins.row(position),
                            Reject.values(names, rows, picked[i])));
        }
    }

    @Override
    public synchronized void failed(FailedRow row) {
        boolean ours = request.value() == null
                || places.contains(row.origin().name() + "/" + row.row())
                || row.values().entrySet().stream()
                        .anyMatch(port -> isKeyPort(port.getKey()) && isKey(port.getValue(), true));
        if (ours && at(row.step()).errors.size() < kept) {
            at(row.step()).errors.add(row.message());
        }
    }

    @Override
    public synchronized void rejected(String step, List<Field> fields, Batch rows) {
        int ours = pick(fields, rows, false).length;
        if (ours > 0) {
            at(step).rejected += ours;
        }
    }

    synchronized List<Trace.TracedStep> steps() {
        boolean known = graph.nodes().stream()
                .flatMap(node -> node.outputs().stream())
                .flatMap(group -> group.ports().stream())
                .anyMatch(port -> isKeyPort(port.name()));
        if (request.value() != null && request.port() != null && !known) {
            throw Failure.user("The mapping has no port " + request.port());
        }
        return seen.entrySet().stream()
                .map(entry -> describe(entry.getKey(), entry.getValue()))
                .toList();
    }

    private Trace.TracedStep describe(String name, Seen rows) {
        Transformation step = graph.node(name).map(Graph.Node::step).orElse(null);
        List<Trace.TracedRow> left =
                rows.left.values().stream().flatMap(List::stream).toList();
        return new Trace.TracedStep(
                name,
                step == null ? "" : Definition.kind(step.getClass()),
                request.value() == null ? "" : outcome(step, rows, left),
                rows.entered,
                left,
                rows.errors);
    }

    private static String outcome(@Nullable Transformation step, Seen rows, List<Trace.TracedRow> left) {
        if (!rows.errors.isEmpty()) {
            return "failed: " + rows.errors.getFirst();
        }
        if (step instanceof TargetInstance && rows.rejected == 0) {
            return "reached the target, to " + actions(rows.entered);
        }
        if (left.isEmpty()) {
            return rows.rejected > 0
                    ? "was rejected"
                    : step instanceof Filter filter
                            ? "was filtered out: " + filter.condition() + " is not true"
                            : "went no further as a row of its own: it was dropped, or merged into another";
        }
        if (rows.entered.isEmpty()) {
            return "was read from " + left.getFirst().source() + " at "
                    + left.getFirst().row();
        }
        String groups = String.join(", ", rows.left.keySet());
        return (groups.isEmpty() ? "passed" : "left by " + groups)
                + (step instanceof UpdateStrategy ? ", marked to " + actions(left) : "");
    }

    private static String actions(List<Trace.TracedRow> rows) {
        return rows.stream().map(Trace.TracedRow::action).distinct().collect(Collectors.joining(" and "));
    }
}
