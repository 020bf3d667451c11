package dev.penstock.model.step;

import com.fasterxml.jackson.annotation.JsonTypeName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where rows enter a mapplet. To a mapping it is the input group of this name. */
@JsonTypeName("input")
public record MappletInput(String name, @Nullable String description, List<Port> ports) implements Transformation {
    public MappletInput {
        ports = List.copyOf(ports);
    }

    @Override
    public Shape shape(Surroundings around) {
        return Shape.active(List.of(), List.of(new Shape.Group(Shape.MAIN, ports)));
    }
}
