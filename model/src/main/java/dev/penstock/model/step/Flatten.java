package dev.penstock.model.step;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.penstock.expression.Type;
import dev.penstock.model.Column;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes a row for each item of a list in the JSON, XML or delimited text in a port.
 *
 * @param from the input port that holds the text
 * @param rows the path to the items; the top array or the root's children if not given
 * @param fields as in {@link Parse}, taken out of each item; the path {@code .} is the item itself
 * @param position a port that numbers the items of a row from 1
 * @param dropEmpty leave out a row with no items, which otherwise goes on with NULL fields
 */
@JsonTypeName("flatten")
public record Flatten(
        String name,
        @Nullable String description,
        List<Port> ports,
        String from,
        Notation format,
        @Nullable String delimiter,
        @Nullable String rows,
        List<Column> fields,
        @Nullable String position,
        boolean dropEmpty)
        implements Transformation {
    public Flatten {
        ports = List.copyOf(ports);
        fields = List.copyOf(fields);
    }

    @Override
    public Shape shape(Surroundings around) {
        List<Port> numbered =
                position == null ? List.of() : List.of(Port.of(position, Type.INTEGER, Port.Direction.OUTPUT));
        return Shape.of(Notation.ports(ports, fields, numbered, around), false);
    }

    @Override
    public void validate(StepCheck check) {
        format.validate(from, ports, fields, delimiter, check);
        if (format == Notation.DELIMITED && (fields.size() > 1 || rows != null)) {
            check.problems()
                    .port("fields")
                    .error("a part of delimited text is one field, and has no path; split it further with a Parse");
        }
    }
}
