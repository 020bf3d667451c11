package dev.penstock.engine.plan;

import dev.penstock.engine.flow.Execution;
import dev.penstock.engine.flow.Inlet;
import dev.penstock.engine.flow.Node;
import dev.penstock.engine.flow.Operator;
import dev.penstock.engine.flow.Tally;
import dev.penstock.engine.loop.ProgramBuilder;
import dev.penstock.expression.Type;
import dev.penstock.expression.check.Converter;
import dev.penstock.expression.check.Scope;
import dev.penstock.expression.check.Term;
import dev.penstock.model.Names;
import dev.penstock.model.graph.Graph;
import dev.penstock.model.graph.MappingScope;
import dev.penstock.model.step.Port;
import dev.penstock.model.step.Shape;
import dev.penstock.model.step.SourceQualifier;
import dev.penstock.model.step.TargetInstance;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Turns a job into an execution. It compiles all the code, and contacts nothing. */
public final class Planner {
    private final Job job;
    private final Scope mapping;
    private final Map<Graph.Node, Map<Integer, Set<String>>> used = new HashMap<>();
    private final Map<Graph.Node, Planned> planned = new HashMap<>();
    private final Set<Node> ordered = new LinkedHashSet<>();

    private record Planned(StepContext context, Node node) {}

    private Planner(Job job) {
        this.job = job;
        mapping = new MappingScope(job.graph(), job.settings(), job.values());
    }

    public static Execution plan(Job job) {
        Planner planner = new Planner(job);
        List<Graph.Node> steps = job.graph().nodes();
        steps.reversed().stream()
                .filter(step -> isTarget(step) || planner.used.containsKey(step))
                .forEach(planner::planStep);
        steps.stream().filter(Planner::isTarget).forEach(planner::connect);
        steps.stream().filter(planner.planned::containsKey).forEach(planner::connect);
        return new Execution(List.copyOf(planner.ordered), job.resources());
    }

    private static boolean isTarget(Graph.Node step) {
        return step.step() instanceof TargetInstance && !step.wires().isEmpty();
    }

    /** A qualifier reads its sources itself, so no rows enter it. */
    private static int inputCount(Graph.Node step) {
        return step.step() instanceof SourceQualifier
                ? 0
                : step.shape().inputs().size();
    }

    private void planStep(Graph.Node step) {
        Tally.Role role = isTarget(step)
                ? Tally.Role.TARGET
                : inputCount(step) == 0 ? Tally.Role.SOURCE : Tally.Role.TRANSFORMATION;
        Tally tally = new Tally(
                step.name(),
                role,
                step.outputs().stream().map(Shape.Group::name).toList(),
                job.settings().asPowerCenter());
        StepContext context = new StepContext(job, step, mapping, tally, used.getOrDefault(step, Map.of()));
        Operator operator = Operators.of(context);
        context.readForErrorOutput();
        int groups = step.shape().outputs().size();
        planned.put(
                step,
                new Planned(
                        context,
                        new Node(
                                operator,
                                tally,
                                step.shape().passive(),
                                groups,
                                context.fields(context.outputs(groups)))));
        for (int input = 0; input < inputCount(step); input++) {
            Set<Port> read = new HashSet<>(context.inputs(input));
            for (Graph.Wire wire : wires(step, input).values()) {
                Set<String> ports = used.computeIfAbsent(wire.from().node(), from -> new HashMap<>())
                        .computeIfAbsent(wire.from().group(), group -> Names.set());
                if (read.contains(wire.toPort())) {
                    ports.add(wire.fromPort().name());
                }
            }
        }
    }

    private static Map<String, Graph.Wire> wires(Graph.Node step, int input) {
        return Names.index(
                step.wires().stream().filter(wire -> wire.input() == input).toList(),
                wire -> wire.toPort().name());
    }

    private Planned planned(Graph.Node step) {
        return Objects.requireNonNull(planned.get(step));
    }

    /** Visits first inputs first, so their sources are read first and later inputs seldom have to wait in a spool. */
    private void connect(Graph.Node step) {
        Planned here = planned(step);
        if (ordered.contains(here.node())) {
            return;
        }
        for (int input = 0; input < inputCount(step); input++) {
            List<Graph.Outlet> feeders = step.feeders(input);
            feeders.forEach(feeder -> connect(feeder.node()));
            Inlet inlet = inlet(here, input, feeders);
            feeders.forEach(feeder -> planned(feeder.node()).node().connect(feeder.group(), inlet));
        }
        ordered.add(here.node());
    }

    private Inlet inlet(Planned here, int input, List<Graph.Outlet> feeders) {
        StepContext context = here.context();
        Map<String, Graph.Wire> wires = wires(context.node(), input);
        List<List<Port>> offered = feeders.stream()
                .map(feeder -> planned(feeder.node()).context().outputs(feeder.group()))
                .toList();
        Converter.Digits digits = isTarget(context.node()) ? Converter.Digits.ROUNDED : Converter.Digits.GUARDED;
        List<Inlet.Origin> origins = new ArrayList<>();
        ProgramBuilder conversion = context.program(input);
        for (Port port : context.inputs(input)) {
            Type type = context.type(port);
            Graph.Wire wire = wires.get(port.name());
            int feeder = wire == null ? -1 : feeders.indexOf(wire.from());
            origins.add(
                    wire == null
                            ? new Inlet.Origin(feeder, 0, type)
                            : new Inlet.Origin(
                                    feeder,
                                    offered.get(feeder).indexOf(wire.fromPort()),
                                    job.settings().held(wire.fromPort().type())));
            Term value = new Converter(job.settings())
                    .convert(new Term.Reference(origins.getLast().type(), port.name()), type, digits);
            String fallback = port.defaultValue();
            conversion.output(
                    port.name(),
                    type,
                    fallback == null
                            ? value
                            : new Term.Fallback(type, value, context.checker().check(fallback, type), false));
        }
        return here.node().addInlet(context.fields(context.inputs(input)), origins, conversion.build()::runner);
    }
}
