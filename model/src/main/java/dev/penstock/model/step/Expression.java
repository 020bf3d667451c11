package dev.penstock.model.step;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.penstock.model.graph.Graph;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Computes variables in order, then outputs. */
@JsonTypeName("expression")
public record Expression(String name, @Nullable String description, List<Port> ports) implements Transformation {
    private static final Pattern HAS_EFFECT =
            Pattern.compile("\\b(?:ABORT|SET(?:MAX|MIN|COUNT)?VARIABLE)\\s*\\(|:SP\\.", Pattern.CASE_INSENSITIVE);

    public Expression {
        ports = List.copyOf(ports);
    }

    @Override
    public Shape shape(Surroundings around) {
        return Shape.of(around.complete(ports), true);
    }

    @Override
    public void validate(StepCheck check) {
        check.expressions();
        ports.stream()
                .filter(port -> port.direction() == Port.Direction.OUTPUT
                        && port.expression() != null
                        && HAS_EFFECT.matcher(port.expression()).find()
                        && !isLinked(port, check.graph()))
                .forEach(port -> check.problems()
                        .port(port.name())
                        .warning("is not linked, so it is not computed and has no effect; make it a variable port"));
    }

    private boolean isLinked(Port port, Graph graph) {
        return graph.nodes().stream()
                .flatMap(node -> node.wires().stream())
                .anyMatch(wire -> wire.from().node().name().equals(name)
                        && wire.fromPort().equals(port));
    }
}
