package dev.penstock.model.step;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.penstock.model.Names;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An imported step that Penstock cannot run. It keeps its place and its settings, and makes its mapping not runnable.
 *
 * @param type what it was in PowerCenter
 */
@JsonTypeName("unsupported")
public record Unsupported(
        String name,
        @Nullable String description,
        String type,
        String reason,
        List<Shape.Group> inputs,
        List<Shape.Group> outputs,
        Map<String, String> settings)
        implements Transformation {
    public Unsupported {
        inputs = List.copyOf(inputs);
        outputs = List.copyOf(outputs);
        settings = Names.copyOf(settings);
    }

    @Override
    public Shape shape(Surroundings around) {
        // Passive, so that no complaint about rows that do not line up hides the real one.
        return new Shape(inputs, outputs, List.of(), inputs.size() == 1);
    }

    @Override
    public void validate(StepCheck check) {
        check.problems().error(reason);
    }
}
