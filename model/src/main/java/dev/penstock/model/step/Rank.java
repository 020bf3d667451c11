package dev.penstock.model.step;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.penstock.expression.Type;
import dev.penstock.expression.check.Term;
import dev.penstock.expression.error.Mistake;
import dev.penstock.model.group.GroupScope;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the rows of each group with the highest values of one port. The output port RANKINDEX has each row's place.
 *
 * @param ranks how many rows to keep of each group: a number or a parameter
 * @param bottom keep the lowest values
 * @param perTransaction start afresh with each transaction of a Transaction Control before it
 */
@JsonTypeName("rank")
public record Rank(
        String name,
        @Nullable String description,
        List<String> groupBy,
        String rankBy,
        String ranks,
        boolean bottom,
        boolean ignoreCase,
        boolean perTransaction,
        List<Port> ports)
        implements Transformation {
    public static final String INDEX = "RANKINDEX";

    public Rank {
        groupBy = List.copyOf(groupBy);
        ports = List.copyOf(ports);
    }

    /** The port that takes the place has no expression, or RANKINDEX for one. */
    public static boolean isIndex(Port port) {
        return port.direction() == Port.Direction.OUTPUT
                && INDEX.equalsIgnoreCase(Objects.requireNonNullElse(port.expression(), port.name())
                        .strip());
    }

    @Override
    public Shape shape(Surroundings around) {
        boolean declared = ports.stream().anyMatch(port -> isIndex(port) || INDEX.equalsIgnoreCase(port.name()));
        Stream<Port> index = declared ? Stream.of() : Stream.of(Port.of(INDEX, Type.INTEGER, Port.Direction.OUTPUT));
        return Shape.of(around.complete(Stream.concat(ports.stream(), index).toList()), false);
    }

    @Override
    public void validate(StepCheck check) {
        PortNames.requireAny(check, "groupBy", groupBy);
        PortNames.requireAny(check, "rankBy", List.of(rankBy));
        check.problems().port("ranks").catching(() -> {
            Term count = check.checker().check(ranks, Type.BIGINT);
            if (GroupScope.readsPort(count)
                    || (count instanceof Term.Constant known && !(known.value() instanceof Long rows && rows > 0))) {
                throw new Mistake("must be a whole number above 0, or a parameter", 0, ranks.length());
            }
        });
        for (Port port : ports) {
            if (isIndex(port)
                    && (!port.type().kind().isWhole()
                            || PortNames.among(groupBy, port.name())
                            || rankBy.equalsIgnoreCase(port.name()))) {
                check.problems()
                        .port(port.name())
                        .error("the rank index is a whole number that cannot be grouped or ranked by");
            }
            String expression = port.expression();
            if (expression != null && !isIndex(port)) {
                check.expression(port.name(), expression, port.type());
            }
        }
    }
}
