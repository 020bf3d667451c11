package dev.penstock.model.step;

import com.fasterxml.jackson.annotation.JsonTypeName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives one row for each group, in key order. A port that is neither grouped nor aggregated has the group's last value.
 *
 * @param sortedInput the rows come ordered by the group-by ports, so each group leaves as soon as it ends
 * @param incremental keep the groups from run to run, and give only those that this run's rows touch
 */
@JsonTypeName("aggregator")
public record Aggregator(
        String name,
        @Nullable String description,
        List<String> groupBy,
        boolean sortedInput,
        boolean incremental,
        List<Port> ports)
        implements Transformation {
    public Aggregator {
        groupBy = List.copyOf(groupBy);
        ports = List.copyOf(ports);
    }

    @Override
    public Shape shape(Surroundings around) {
        return Shape.of(around.complete(ports), false);
    }

    @Override
    public void validate(StepCheck check) {
        PortNames.requireAny(check, "groupBy", groupBy);
    }
}
