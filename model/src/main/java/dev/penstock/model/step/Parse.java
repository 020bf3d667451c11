package dev.penstock.model.step;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.penstock.model.Column;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Takes fields out of the JSON, XML or delimited text in a port, and adds them to the row.
 *
 * @param from the input port that holds the text
 * @param delimiter a comma if not given
 * @param fields each found by its path or else its name; in delimited text, by its place
 */
@JsonTypeName("parse")
public record Parse(
        String name,
        @Nullable String description,
        List<Port> ports,
        String from,
        Notation format,
        @Nullable String delimiter,
        List<Column> fields)
        implements Transformation {
    public Parse {
        ports = List.copyOf(ports);
        fields = List.copyOf(fields);
    }

    @Override
    public Shape shape(Surroundings around) {
        return Shape.of(Notation.ports(ports, fields, List.of(), around), true);
    }

    @Override
    public void validate(StepCheck check) {
        format.validate(from, ports, fields, delimiter, check);
    }
}
