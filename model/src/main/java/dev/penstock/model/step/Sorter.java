package dev.penstock.model.step;

import com.fasterxml.jackson.annotation.JsonTypeName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Orders rows by its keys. Rows with equal keys stay in the order in which they came.
 *
 * @param distinct make every other port a key too, and keep only the first of equal rows
 * @param nullsLow NULL is less than every value, not greater
 * @param perTransaction start afresh with each transaction of a Transaction Control before it
 */
@JsonTypeName("sorter")
public record Sorter(
        String name,
        @Nullable String description,
        List<SortKey> keys,
        boolean distinct,
        boolean ignoreCase,
        boolean nullsLow,
        boolean perTransaction,
        List<Port> ports)
        implements Transformation {
    public Sorter {
        keys = List.copyOf(keys);
        ports = List.copyOf(ports);
    }

    @Override
    public Shape shape(Surroundings around) {
        return Shape.of(around.complete(ports), false);
    }

    @Override
    public void validate(StepCheck check) {
        if (keys.isEmpty() && !distinct) {
            check.problems().port("keys").error("a Sorter needs at least one key");
        }
        PortNames.requireInputs(check, "keys", SortKey.ports(keys));
        PortNames.requireNoComputed(check, ports);
    }
}
