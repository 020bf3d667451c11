package dev.penstock.model.step;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.penstock.expression.Type;
import dev.penstock.model.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Makes a row for each occurrence of a repeated field. The field with the most occurrences decides how many; one with a
 * single occurrence repeats, and any other gives NULL past its last.
 *
 * @param keys ports that number the input rows, going on in the next run: PowerCenter's GK ports
 * @param occurrences ports that number the rows made from one input row: its GCID ports
 * @param reset start the keys from their first values in every run
 */
@JsonTypeName("normalizer")
public record Normalizer(
        String name,
        @Nullable String description,
        List<Field> fields,
        List<Key> keys,
        List<Occurrence> occurrences,
        boolean reset)
        implements Transformation {
    /** @param from the input port of each occurrence; if none is given, the one with the field's name */
    public record Field(String name, Type type, List<String> from) {
        public Field {
            from = List.copyOf(from);
        }

        public List<String> inputs() {
            return from.isEmpty() ? List.of(name) : from;
        }
    }

    /** @param first 1 if not given */
    public record Key(String name, @Nullable Long first) {}

    /**
     * @param occurs start again from 1 after this number, for the inner of two nested groups; 0 for never
     * @param every rise once in so many rows, for the outer one; 0 for each row
     */
    public record Occurrence(String name, int occurs, int every) {}

    public Normalizer {
        fields = List.copyOf(fields);
        keys = List.copyOf(keys);
        occurrences = List.copyOf(occurrences);
    }

    @Override
    public Shape shape(Surroundings around) {
        Set<String> seen = Names.set();
        List<Port> ports = new ArrayList<>();
        fields.forEach(field -> field.inputs().stream()
                .filter(seen::add)
                .forEach(input -> ports.add(Port.of(input, field.type(), Port.Direction.INPUT))));
        fields.forEach(field -> ports.add(Port.of(field.name(), field.type(), Port.Direction.OUTPUT)));
        keys.forEach(key -> ports.add(Port.of(key.name(), Type.BIGINT, Port.Direction.OUTPUT)));
        occurrences.forEach(number -> ports.add(Port.of(number.name(), Type.INTEGER, Port.Direction.OUTPUT)));
        return Shape.of(ports, false);
    }

    @Override
    public void validate(StepCheck check) {
        Map<String, Port> inputs = Names.index(check.shape().inputs().getFirst().ports(), Port::name);
        fields.forEach(field -> field.inputs().stream()
                .filter(input ->
                        !Objects.requireNonNull(inputs.get(input)).type().equals(field.type()))
                .forEach(input -> check.problems().port(input).error("feeds fields of different types")));
        Set<String> linked = Names.set();
        check.graph()
                .node(name)
                .ifPresent(node ->
                        node.wires().forEach(wire -> linked.add(wire.toPort().name())));
        // Its input ports come from these names, so a misspelt one would be a port that is always NULL.
        if (!linked.isEmpty() && !check.graph().mapping().imported()) {
            inputs.keySet().stream()
                    .filter(input -> !linked.contains(input))
                    .forEach(input -> check.problems().port(input).error("nothing is linked to it"));
        }
    }
}
