package dev.penstock.model.step;

import com.fasterxml.jackson.annotation.JsonTypeName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Computes variables in order, then outputs. */
@JsonTypeName("expression")
public record Expression(String name, @Nullable String description, List<Port> ports) implements Transformation {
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
    }
}
