package dev.penstock.model.graph;

import dev.penstock.expression.Type;
import dev.penstock.model.Names;
import dev.penstock.model.step.Port;
import dev.penstock.model.step.Shape;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The group that every step has for the rows that fail in it. Linking it makes those errors tolerated. */
public final class ErrorOutput {
    public static final String NAME = "errors";

    /** The ports that follow the row's own. */
    public enum Detail {
        ERROR_STEP,
        ERROR_PORT,
        ERROR_VALUE,
        ERROR_CODE,
        ERROR_REASON,
        ERROR_SOURCE,
        ERROR_ROW
    }

    private ErrorOutput() {}

    /** The row's values come as text, since the one at fault may not fit its type. */
    static Shape.Group of(Shape shape) {
        List<Shape.Group> carried = shape.inputs().isEmpty() ? shape.outputs() : shape.inputs();
        Set<String> seen = Names.set();
        Stream.of(Detail.values()).forEach(detail -> seen.add(detail.name()));
        Stream<Port> row = carried.stream()
                .flatMap(group -> group.ports().stream())
                .filter(port -> seen.add(port.name()))
                .map(port -> Port.of(port.name(), Type.STRING, Port.Direction.OUTPUT));
        Stream<Port> details = Stream.of(Detail.values())
                .map(detail -> Port.of(
                        detail.name(), detail == Detail.ERROR_ROW ? Type.BIGINT : Type.STRING, Port.Direction.OUTPUT));
        return new Shape.Group(NAME, Stream.concat(row, details).toList());
    }
}
