package dev.penstock.model.step;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.penstock.expression.Kind;
import dev.penstock.model.Column;
import dev.penstock.model.Names;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns columns into rows, each with the column's name and its value.
 *
 * @param keep the ports that every row repeats; if empty, all that are not turned
 * @param columns the ports to turn; if empty, all that are not kept, unless there is {@code otherColumns}
 * @param otherColumns a port that holds more columns as a JSON object, as a file's undeclared columns are read
 * @param keepNulls give a row for a NULL value too
 */
@JsonTypeName("unpivot")
public record Unpivot(
        String name,
        @Nullable String description,
        List<String> keep,
        List<String> columns,
        @Nullable String otherColumns,
        Column namePort,
        Column valuePort,
        boolean keepNulls,
        List<Port> ports)
        implements Transformation {
    public Unpivot {
        keep = List.copyOf(keep);
        columns = List.copyOf(columns);
        ports = List.copyOf(ports);
    }

    /** Those of the input ports that become rows, in order. */
    public List<Port> turned(List<Port> inputs) {
        if (columns.isEmpty() && (otherColumns == null || !keep.isEmpty())) {
            return inputs.stream()
                    .filter(port ->
                            !PortNames.among(keep, port.name()) && !port.name().equalsIgnoreCase(otherColumns))
                    .toList();
        }
        return columns.stream()
                .map(Names.index(inputs, Port::name)::get)
                .filter(Objects::nonNull)
                .toList();
    }

    @Override
    public Shape shape(Surroundings around) {
        List<Port> inputs = around.complete(ports);
        Set<Port> turned = Set.copyOf(turned(inputs));
        Stream<Port> kept = inputs.stream()
                .filter(port -> keep.isEmpty()
                        ? !turned.contains(port) && !port.name().equalsIgnoreCase(otherColumns)
                        : PortNames.among(keep, port.name()));
        List<Port> made = Port.of(List.of(namePort, valuePort), Port.Direction.OUTPUT);
        return Shape.active(
                List.of(new Shape.Group(Shape.MAIN, inputs)),
                List.of(new Shape.Group(
                        Shape.MAIN, Stream.concat(kept, made.stream()).toList())));
    }

    @Override
    public void validate(StepCheck check) {
        PortNames.requireInputs(check, "keep", keep);
        PortNames.requireInputs(check, "columns", columns);
        PortNames.requireInputs(check, "otherColumns", otherColumns == null ? List.of() : List.of(otherColumns));
        PortNames.requireNoComputed(check, ports);
        List<Port> inputs = check.shape().inputs().getFirst().ports();
        if (otherColumns == null && turned(inputs).isEmpty()) {
            check.problems().port("columns").error("no port is left to turn into rows");
        }
        turned(inputs).forEach(port -> check.expression(port.name(), Names.quote(port.name()), valuePort.type()));
        if (inputs.stream()
                .anyMatch(port -> port.name().equalsIgnoreCase(otherColumns)
                        && port.type().kind() != Kind.STRING)) {
            check.problems().port("otherColumns").error("must be a string port");
        }
        if (namePort.type().kind() == Kind.BINARY
                || (otherColumns != null && valuePort.type().kind() == Kind.BINARY)) {
            check.problems()
                    .error("the names of columns, and the values of otherColumns, are text and cannot become binary");
        }
    }
}
