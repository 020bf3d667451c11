package dev.penstock.model.step;

import com.fasterxml.jackson.annotation.JsonTypeName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the first row of each key, and gives them in key order.
 *
 * @param keys the ports that make rows the same; all of them if empty
 */
@JsonTypeName("distinct")
public record Distinct(
        String name, @Nullable String description, List<String> keys, boolean ignoreCase, List<Port> ports)
        implements Transformation {
    public Distinct {
        keys = List.copyOf(keys);
        ports = List.copyOf(ports);
    }

    @Override
    public Shape shape(Surroundings around) {
        return Shape.of(around.complete(ports), false);
    }

    @Override
    public void validate(StepCheck check) {
        PortNames.requireInputs(check, "keys", keys);
        PortNames.requireNoComputed(check, ports);
    }
}
