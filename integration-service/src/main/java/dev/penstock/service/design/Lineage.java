package dev.penstock.service.design;

import dev.penstock.model.Column;
import dev.penstock.model.Dataset;
import dev.penstock.model.Definition;
import dev.penstock.model.Mapping;
import dev.penstock.model.catalog.Catalog;
import dev.penstock.model.catalog.Filed;
import dev.penstock.model.catalog.Problems;
import dev.penstock.model.graph.Graph;
import dev.penstock.model.step.TargetInstance;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How the values of one column come from others and go on to others, through every mapping. */
public final class Lineage {
    /**
     * A column of a table or a file, under one of the definitions that name it.
     *
     * @param kind source or target
     */
    public record ColumnAddress(String folder, String kind, String name, String column) {}

    /** A port on the way, with what it computes. */
    public record Hop(String step, String port, @Nullable String expression) {}

    /** One column's part in another, within one mapping. */
    public record Flow(ColumnAddress from, ColumnAddress to, String folder, String mapping, List<Hop> path) {}

    private final Catalog catalog;
    private final Map<String, Filed> shownAs = new HashMap<>();
    private final Map<String, List<Filed>> mappingsByTable = new HashMap<>();
    private final Map<Filed, List<Flow>> flowsByMapping = new IdentityHashMap<>();
    private final Map<ColumnAddress, String> tables = new HashMap<>();

    private Lineage(Catalog catalog) {
        this.catalog = catalog;
        for (Filed filed : catalog.all(Mapping.class)) {
            Problems lookedUp = Problems.of(filed);
            Graph.of((Mapping) filed.definition(), catalog.folder(filed.folder()), lookedUp);
            lookedUp.used().stream()
                    .flatMap(used -> used.definition() instanceof Dataset table
                            ? Stream.of(Tables.identity(table))
                            : Stream.empty())
                    .distinct()
                    .forEach(table -> mappingsByTable
                            .computeIfAbsent(table, key -> new ArrayList<>())
                            .add(filed));
        }
    }

    /** Every flow that leads to the column, or from it. Without a column, those of all the definition's. */
    public static List<Flow> of(Catalog catalog, Filed table, @Nullable String column) {
        Lineage lineage = new Lineage(catalog);
        List<ColumnAddress> start = ((Dataset) table.definition())
                .columns().stream()
                        .map(Column::name)
                        .filter(name -> column == null || name.equalsIgnoreCase(column))
                        .map(name -> lineage.address(table, name))
                        .toList();
        Set<Flow> found = new LinkedHashSet<>(lineage.follow(start, Flow::to, Flow::from));
        found.addAll(lineage.follow(start, Flow::from, Flow::to));
        return List.copyOf(found);
    }

    private List<Flow> follow(
            List<ColumnAddress> start, Function<Flow, ColumnAddress> near, Function<Flow, ColumnAddress> far) {
        List<Flow> found = new ArrayList<>();
        Set<ColumnAddress> seen = new HashSet<>(start);
        Deque<ColumnAddress> waiting = new ArrayDeque<>(start);
        while (!waiting.isEmpty()) {
            ColumnAddress here = waiting.remove();
            for (Filed mapping : mappingsByTable.getOrDefault(tables.get(here), List.of())) {
                for (Flow flow : flowsByMapping.computeIfAbsent(mapping, this::flows)) {
                    if (near.apply(flow).equals(here)) {
                        found.add(flow);
                        if (seen.add(far.apply(flow))) {
                            waiting.add(far.apply(flow));
                        }
                    }
                }
            }
        }
        return found;
    }

    private List<Flow> flows(Filed filed) {
        Graph graph = Graph.of((Mapping) filed.definition(), catalog.folder(filed.folder()), Problems.of(filed));
        Derivation derivation = new Derivation(graph);
        List<Flow> flows = new ArrayList<>();
        for (Graph.Node node : graph.nodes()) {
            Filed target = node.step() instanceof TargetInstance
                    ? Tables.of(node.step(), graph.folder()).orElse(null)
                    : null;
            for (int i = 0; target != null && i < node.wires().size(); i++) {
                Graph.Wire wire = node.wires().get(i);
                for (Derivation.Origin origin : derivation.of(wire)) {
                    flows.add(new Flow(
                            address(origin.table(), origin.column()),
                            address(target, wire.toPort().name()),
                            filed.folder(),
                            graph.mapping().name(),
                            origin.path()));
                }
            }
        }
        return flows;
    }

    /** A target of one mapping and a source of the next are one table, shown as the first that was met. */
    private ColumnAddress address(Filed definition, String column) {
        String table = Tables.identity((Dataset) definition.definition());
        Filed shown = shownAs.computeIfAbsent(table, key -> definition);
        String spelled = ((Dataset) shown.definition())
                .columns().stream()
                        .map(Column::name)
                        .filter(column::equalsIgnoreCase)
                        .findFirst()
                        .orElse(column);
        ColumnAddress address = new ColumnAddress(
                shown.folder(),
                Definition.kind(shown.definition().getClass()),
                shown.definition().name(),
                spelled);
        tables.put(address, table);
        return address;
    }
}
