package dev.penstock.model.step;

import com.fasterxml.jackson.annotation.JsonTypeName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where rows leave a mapplet. To a mapping it is the output group of this name. */
@JsonTypeName("output")
public record MappletOutput(String name, @Nullable String description, List<Port> ports) implements Transformation {
    public MappletOutput {
        ports = List.copyOf(ports);
    }

    @Override
    public Shape shape(Surroundings around) {
        return Shape.active(List.of(new Shape.Group(Shape.MAIN, ports)), List.of());
    }

    @Override
    public void validate(StepCheck check) {
        if (ports.isEmpty()) {
            check.problems().error("declare the ports that leave the mapplet here");
        }
    }
}
