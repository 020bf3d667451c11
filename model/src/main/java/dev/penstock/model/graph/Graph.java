package dev.penstock.model.graph;

import dev.penstock.expression.Settings;
import dev.penstock.expression.check.Checker;
import dev.penstock.expression.check.Converter;
import dev.penstock.expression.check.Scope;
import dev.penstock.expression.error.Suggestion;
import dev.penstock.model.Mapping;
import dev.penstock.model.Names;
import dev.penstock.model.catalog.Folder;
import dev.penstock.model.catalog.Problems;
import dev.penstock.model.step.MappletInput;
import dev.penstock.model.step.MappletOutput;
import dev.penstock.model.step.Port;
import dev.penstock.model.step.Sequence;
import dev.penstock.model.step.Shape;
import dev.penstock.model.step.SourceQualifier;
import dev.penstock.model.step.StepCheck;
import dev.penstock.model.step.TargetInstance;
import dev.penstock.model.step.Transformation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A mapping with every port known and every link resolved to a pair of ports. Steps come after those that feed them. */
public record Graph(Mapping mapping, Folder folder, List<Node> nodes) {
    /** One step. Its output groups are those of its shape and then the error output. */
    public static final class Node {
        private final Transformation step;
        private final Shape shape;
        private final List<Shape.Group> outputs;
        final List<Wire> wires = new ArrayList<>();

        Node(Transformation step, Shape shape) {
            this.step = step;
            this.shape = shape;
            outputs = Stream.concat(shape.outputs().stream(), Stream.of(ErrorOutput.of(shape)))
                    .toList();
        }

        public Transformation step() {
            return step;
        }

        public String name() {
            return step.name();
        }

        public Shape shape() {
            return shape;
        }

        public List<Shape.Group> outputs() {
            return outputs;
        }

        /** What enters it. */
        public List<Wire> wires() {
            return Collections.unmodifiableList(wires);
        }

        public List<Outlet> feeders(int input) {
            return wires.stream()
                    .filter(wire -> wire.input() == input)
                    .map(Wire::from)
                    .distinct()
                    .toList();
        }
    }

    /** One output group of a step. */
    public record Outlet(Node node, int group) {
        /** The nearest outlet, this one or before it, whose rows are not just those of an earlier one. */
        public Outlet origin() {
            return !node.shape.passive() || group != 0
                    ? this
                    : node.wires.stream()
                            .map(Wire::from)
                            .filter(Outlet::hasRows)
                            .findFirst()
                            .map(Outlet::origin)
                            .orElse(this);
        }

        /** A sequence that stands alone has no rows of its own: it numbers those of the step that it is linked to. */
        public boolean hasRows() {
            return !(node.step instanceof Sequence) || !node.wires.isEmpty();
        }
    }

    /** A link between two ports. {@code input} is the number of the group that it enters. */
    public record Wire(Outlet from, Port fromPort, int input, Port toPort) {}

    /** With mapplets and reusable transformations inlined. What cannot be resolved is reported and left out. */
    public static Graph of(Mapping mapping, Folder folder, Problems problems) {
        return drawn(Inliner.inline(mapping, folder, problems), folder, problems);
    }

    /** With one node for each step as the designer sees it. */
    public static Graph drawn(Mapping mapping, Folder folder, Problems problems) {
        return new Graph(mapping, folder, new Linker(mapping, folder, problems).link());
    }

    public Optional<Node> node(String name) {
        return nodes.stream().filter(node -> node.name().equalsIgnoreCase(name)).findFirst();
    }

    public List<Node> sourcesOf(SourceQualifier qualifier) {
        Stream<Node> linked = node(qualifier.name()).stream()
                .flatMap(node -> node.feeders(0).stream())
                .map(Outlet::node);
        return Stream.concat(qualifier.sources().stream().flatMap(name -> node(name).stream()), linked)
                .distinct()
                .toList();
    }

    public void validate(Settings settings, Problems problems) {
        validateSteps(settings, problems);
        nodes.stream()
                .filter(node -> node.step instanceof TargetInstance)
                .forEach(node -> warnOfSlips(node, problems.step(node.name())));
        if (nodes.stream().noneMatch(node -> node.step instanceof TargetInstance && !node.wires.isEmpty())) {
            problems.error("no target is linked");
        }
        nodes.stream()
                .filter(node -> node.step instanceof MappletInput || node.step instanceof MappletOutput)
                .forEach(node -> problems.step(node.name()).error("belongs in a mapplet"));
        mapping.loadOrder().stream()
                .filter(name -> node(name)
                        .filter(node -> node.step instanceof TargetInstance)
                        .isEmpty())
                .forEach(name -> problems.error("loadOrder: no target step " + name));
    }

    /** A link between steps goes by name, so a slip in one would leave a column empty and nobody the wiser. */
    private void warnOfSlips(Node target, Problems problems) {
        if (mapping.links().stream()
                .noneMatch(link -> link.to().port() == null && link.to().step().equalsIgnoreCase(target.name()))) {
            return;
        }
        Set<String> spare = Names.set();
        target.feeders(0)
                .forEach(from -> from.node().outputs.get(from.group()).ports().forEach(port -> spare.add(port.name())));
        Set<String> empty = Names.set();
        target.shape.inputs().getFirst().ports().forEach(port -> empty.add(port.name()));
        for (Wire wire : target.wires) {
            spare.remove(wire.fromPort().name());
            empty.remove(wire.toPort().name());
        }
        for (String column : empty) {
            String near = Suggestion.among(column, spare);
            if (!near.isEmpty()) {
                problems.port(column).warning("no port has its name, so it gets no value" + near);
            }
        }
    }

    public void validateSteps(Settings settings, Problems problems) {
        Scope parameters = MappingScope.unknownValues(this, settings);
        for (Node node : nodes) {
            Problems here = problems.step(node.name());
            Checker checker = new Checker(new PortScope(this, node, parameters, settings), settings);
            node.step.validate(new StepCheck(this, node.shape, settings, checker, here));
            validatePorts(node, new Checker(parameters, settings), settings, here);
            validateLinks(node, here);
        }
    }

    private static void validatePorts(Node node, Checker constants, Settings settings, Problems problems) {
        List<List<Port>> sides = new ArrayList<>();
        node.shape
                .inputs()
                .forEach(group -> sides.add(Stream.concat(group.ports().stream(), node.shape.variables().stream())
                        .toList()));
        node.shape.outputs().forEach(group -> sides.add(group.ports()));
        for (List<Port> ports : sides) {
            Names.repeated(ports, Port::name)
                    .forEach(name -> problems.port(name).error("two ports have this name"));
            for (Port port : ports) {
                String fallback = port.defaultValue();
                if (fallback != null) {
                    problems.port(port.name()).catching(() -> constants.check(fallback, settings.held(port.type())));
                }
            }
        }
    }

    private static void validateLinks(Node node, Problems problems) {
        for (Wire wire : node.wires) {
            if (!Converter.isPossible(
                    wire.fromPort().type().kind(), wire.toPort().type().kind())) {
                problems.port(wire.toPort().name())
                        .error("is " + wire.toPort().type() + " and cannot take the "
                                + wire.fromPort().type() + " of "
                                + wire.from().node().name() + "."
                                + wire.fromPort().name());
            }
        }
        for (int input = 0; input < node.shape.inputs().size() && !(node.step instanceof SourceQualifier); input++) {
            List<Outlet> origins = node.feeders(input).stream()
                    .filter(Outlet::hasRows)
                    .map(Outlet::origin)
                    .distinct()
                    .toList();
            if (origins.isEmpty() && !node.feeders(input).isEmpty()) {
                problems.error("takes ports only from a sequence, which has no rows of its own");
            }
            if (origins.size() > 1) {
                problems.error("takes ports from the rows of "
                        + origins.stream().map(origin -> origin.node().name()).collect(Collectors.joining(" and of "))
                        + ", which do not line up; use a Joiner or a Union");
            }
        }
    }
}
