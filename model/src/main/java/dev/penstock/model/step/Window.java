package dev.penstock.model.step;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.penstock.model.group.GroupScope;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Adds to each row what is computed from the other rows of its group. Rows leave by group, then in order.
 *
 * @param frame the rows that aggregates see; the whole group if null
 */
@JsonTypeName("window")
public record Window(
        String name,
        @Nullable String description,
        List<String> groupBy,
        List<SortKey> orderBy,
        boolean nullsLow,
        @Nullable Frame frame,
        List<Port> ports)
        implements Transformation {
    /** Rows counted from the current one, negative before it. An end left out is the group's. */
    public record Frame(@Nullable Integer from, @Nullable Integer to) {}

    public Window {
        groupBy = List.copyOf(groupBy);
        orderBy = List.copyOf(orderBy);
        ports = List.copyOf(ports);
    }

    @Override
    public Shape shape(Surroundings around) {
        return Shape.of(around.complete(ports), false);
    }

    @Override
    public void validate(StepCheck check) {
        PortNames.requireInputs(check, "groupBy", groupBy);
        PortNames.requireInputs(check, "orderBy", SortKey.ports(orderBy));
        GroupScope scope = new GroupScope(check.checker(), check.settings(), GroupScope.Level.WINDOW);
        for (Port port : ports) {
            String expression = port.expression();
            if (expression != null && port.direction() == Port.Direction.VARIABLE) {
                check.expression(port.name(), expression, port.type());
            } else if (expression != null) {
                check.problems()
                        .port(port.name())
                        .catching(() -> scope.term(expression, check.settings().held(port.type())));
            }
        }
        if (frame instanceof Frame(Integer from, Integer to) && from != null && to != null && from > to) {
            check.problems().port("frame").error("starts after it ends; rows before the current one are negative");
        }
    }
}
