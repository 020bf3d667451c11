package dev.penstock.model.graph;

import dev.penstock.model.step.SourceQualifier;
import dev.penstock.model.step.TargetInstance;
import dev.penstock.model.step.Transformation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Splits a mapping into its unconnected parts, which run one after the other. */
public final class LoadOrder {
    private LoadOrder() {}

    /** The parts that reach a target, each with its steps in the graph's order. */
    public static List<List<Graph.Node>> groups(Graph graph) {
        Map<Graph.Node, List<Graph.Node>> neighbours = new HashMap<>();
        graph.nodes().forEach(node -> neighbours.put(node, new ArrayList<>()));
        for (Graph.Node node : graph.nodes()) {
            // A source that two qualifiers read, and a sequence that stands alone, pass no rows.
            node.wires().stream()
                    .map(Graph.Wire::from)
                    .distinct()
                    .filter(from -> from.hasRows() && !(node.step() instanceof SourceQualifier))
                    .forEach(from -> {
                        Objects.requireNonNull(neighbours.get(node)).add(from.node());
                        Objects.requireNonNull(neighbours.get(from.node())).add(node);
                    });
        }
        Stream<String> names = Stream.concat(
                graph.mapping().loadOrder().stream(),
                graph.mapping().steps().stream()
                        .filter(TargetInstance.class::isInstance)
                        .map(Transformation::name));
        List<List<Graph.Node>> groups = new ArrayList<>();
        names.flatMap(name -> graph.node(name).stream())
                .filter(target -> !target.wires().isEmpty())
                .forEach(target -> {
                    Set<Graph.Node> reached = new HashSet<>();
                    for (Deque<Graph.Node> next = new ArrayDeque<>(List.of(target)); !next.isEmpty(); ) {
                        Graph.Node node = next.pop();
                        List<Graph.Node> around = neighbours.remove(node);
                        if (around != null) {
                            reached.add(node);
                            next.addAll(around);
                        }
                    }
                    if (!reached.isEmpty()) {
                        groups.add(
                                graph.nodes().stream().filter(reached::contains).toList());
                    }
                });
        return groups;
    }
}
