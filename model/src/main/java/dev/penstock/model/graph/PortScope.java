package dev.penstock.model.graph;

import dev.penstock.expression.Settings;
import dev.penstock.expression.Type;
import dev.penstock.expression.check.Checker;
import dev.penstock.expression.check.Scope;
import dev.penstock.expression.check.Term;
import dev.penstock.expression.syntax.Syntax;
import dev.penstock.model.Names;
import dev.penstock.model.step.Called;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The names that a step's expressions read: the ports of its last input and its variable ports, then what the whole
 * mapping knows.
 */
public final class PortScope implements Scope {
    private final Map<String, Term> ports = Names.map();
    private final Set<String> variables = Names.set();
    private final Graph graph;
    private final String step;
    private final Scope mapping;
    private final Settings settings;

    public PortScope(Graph graph, Graph.Node node, Scope mapping, Settings settings) {
        this.graph = graph;
        this.mapping = mapping;
        this.settings = settings;
        step = node.name();
        node.shape().variables().forEach(port -> variables.add(port.name()));
        Stream.concat(
                        node.shape().inputs().reversed().stream().limit(1).flatMap(group -> group.ports().stream()),
                        node.shape().variables().stream())
                .forEach(port ->
                        ports.putIfAbsent(port.name(), new Term.Reference(settings.held(port.type()), port.name())));
    }

    @Override
    public @Nullable Term find(String name) {
        Term port = ports.get(name);
        return port != null ? port : mapping.find(name);
    }

    @Override
    public Collection<String> names() {
        return Stream.concat(ports.keySet().stream(), mapping.names().stream()).toList();
    }

    @Override
    public @Nullable Term call(Syntax.Call call, Checker checker) {
        // Inside a mapplet, a step calls its neighbours without the instance's name.
        String neighbour = step.substring(0, step.lastIndexOf('.') + 1) + call.name();
        Graph.Node found = call.prefix().isEmpty()
                ? null
                : graph.node(neighbour).or(() -> graph.node(call.name())).orElse(null);
        if (found == null
                || !(found.step() instanceof Called called)
                || !called.callPrefix().equalsIgnoreCase(call.prefix())) {
            return mapping.call(call, checker);
        }
        if (!found.wires().isEmpty()
                || graph.node(step).orElseThrow().step() instanceof Called caller
                        && graph.node(step).orElseThrow().wires().isEmpty()
                        && caller.callPrefix().equals(called.callPrefix())) {
            throw call.mistake(
                    found.wires().isEmpty()
                            ? "A called step cannot call another of its kind"
                            : found.name() + " has links into it, so it cannot be called");
        }
        return called.call(call, checker, graph, settings);
    }

    @Override
    public @Nullable Type variable(String name) {
        return mapping.variable(name);
    }

    @Override
    public boolean isVariablePort(String name) {
        return variables.contains(name);
    }

    @Override
    public String paste(String expression) {
        return mapping.paste(expression);
    }
}
