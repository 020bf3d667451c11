package dev.penstock.model.step;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.penstock.model.Names;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Renames, drops and reorders ports. Every property names them as they enter.
 *
 * @param keep the ports that leave, in this order; all of them if empty
 * @param rename from the old name to the new
 */
@JsonTypeName("select")
public record Select(
        String name,
        @Nullable String description,
        List<String> keep,
        List<String> drop,
        Map<String, String> rename,
        List<Port> ports)
        implements Transformation {
    public Select {
        keep = List.copyOf(keep);
        drop = List.copyOf(drop);
        rename = Names.copyOf(rename);
        ports = List.copyOf(ports);
    }

    /** Each output's expression is its input port, so the step runs as an Expression. */
    @Override
    public Shape shape(Surroundings around) {
        List<Port> inputs = around.complete(ports);
        Stream<Port> kept = keep.isEmpty()
                ? inputs.stream()
                : keep.stream().map(Names.index(inputs, Port::name)::get).filter(Objects::nonNull);
        List<Port> outputs = kept.filter(port -> !PortNames.among(drop, port.name()))
                .map(this::renamed)
                .toList();
        return new Shape(
                List.of(new Shape.Group(Shape.MAIN, inputs)),
                List.of(new Shape.Group(Shape.MAIN, outputs)),
                List.of(),
                true);
    }

    private Port renamed(Port port) {
        String newName = rename.get(port.name());
        return newName == null
                ? port
                : new Port(
                        newName,
                        port.type(),
                        Port.Direction.OUTPUT,
                        Names.quote(port.name()),
                        null,
                        port.description());
    }

    @Override
    public void validate(StepCheck check) {
        PortNames.requireInputs(check, "keep", keep);
        PortNames.requireInputs(check, "drop", drop);
        PortNames.requireInputs(check, "rename", List.copyOf(rename.keySet()));
        PortNames.requireNoComputed(check, ports);
    }
}
