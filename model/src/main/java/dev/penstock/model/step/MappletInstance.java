package dev.penstock.model.step;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.penstock.model.Mapplet;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Stands for a mapplet: the one named, or else the one with the step's name. Where a side has one group, links need not
 * name it. In a run, the steps inside are called {@code INSTANCE.STEP}.
 */
@JsonTypeName("mapplet")
public record MappletInstance(String name, @Nullable String mapplet) implements Transformation {
    public String mappletName() {
        return Objects.requireNonNullElse(mapplet, name);
    }

    @Override
    public Shape shape(Surroundings around) {
        Mapplet definition = around.find(Mapplet.class, mappletName());
        List<Shape.Group> inputs = new ArrayList<>();
        List<Shape.Group> outputs = new ArrayList<>();
        for (Transformation step : definition == null ? List.<Transformation>of() : definition.steps()) {
            if (step instanceof MappletInput input) {
                inputs.add(new Shape.Group(input.name(), input.ports()));
            } else if (step instanceof MappletOutput output) {
                outputs.add(new Shape.Group(output.name(), output.ports()));
            }
        }
        return Shape.active(inputs, outputs);
    }
}
