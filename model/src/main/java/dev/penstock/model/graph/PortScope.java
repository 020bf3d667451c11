package dev.penstock.model.graph;

import dev.penstock.expression.Settings;
import dev.penstock.expression.check.Checker;
import dev.penstock.expression.check.Scope;
import dev.penstock.expression.check.Term;
import dev.penstock.expression.syntax.Syntax;
import dev.penstock.model.Names;
import dev.penstock.model.step.Shape;
import java.util.Collection;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The names that a step's expressions read: its input and variable ports, then what the whole mapping knows. */
public final class PortScope implements Scope {
    private final Map<String, Term> ports = Names.map();
    private final Scope mapping;

    public PortScope(Shape shape, Scope mapping, Settings settings) {
        this.mapping = mapping;
        Stream.concat(shape.inputs().stream().flatMap(group -> group.ports().stream()), shape.variables().stream())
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
        return mapping.call(call, checker);
    }
}
