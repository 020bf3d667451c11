package dev.penstock.model.step;

import com.fasterxml.jackson.annotation.JsonTypeName;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Calls a procedure or function of a database: for each row, from an expression as {@code :SP.NAME(...)}, or once.
 *
 * @param connection a name, $Source or $Target, unless the session binds the step. The default is $Target, or $Source
 *     when the call comes before or after the source
 * @param procedure its name in the database, if that is not the step's
 * @param ports the parameters in order: input, output, or both
 * @param returnPort the output port that takes a function's result, and is no parameter
 * @param call the whole of a call that is made once, such as {@code refresh('EU')}
 * @param order among the calls made at the same moment
 */
@JsonTypeName("storedProcedure")
public record StoredProcedure(
        String name,
        @Nullable String description,
        @Nullable String connection,
        @Nullable String procedure,
        List<Port> ports,
        @Nullable String returnPort,
        When when,
        @Nullable String call,
        int order)
        implements Transformation {
    /** When it is called. */
    public enum When {
        EACH_ROW,
        BEFORE_SOURCE,
        AFTER_SOURCE,
        BEFORE_TARGET,
        AFTER_TARGET
    }

    public StoredProcedure {
        ports = List.copyOf(ports);
    }

    public String procedureName() {
        return Objects.requireNonNullElse(procedure, name);
    }

    public String connectionOrDefault() {
        return Objects.requireNonNullElse(
                connection, when == When.BEFORE_SOURCE || when == When.AFTER_SOURCE ? "$Source" : "$Target");
    }

    public List<Port> parameters() {
        return ports.stream()
                .filter(port -> !port.name().equalsIgnoreCase(returnPort))
                .toList();
    }

    @Override
    public Shape shape(Surroundings around) {
        return Shape.of(ports, true);
    }

    @Override
    public void validate(StepCheck check) {
        if (returnPort != null
                && ports.stream().noneMatch(port -> port.leaves() && port.name().equalsIgnoreCase(returnPort))) {
            check.problems().error("there is no output port " + returnPort);
        }
        if (when == When.EACH_ROW && call != null) {
            check.problems().error("a call is for a procedure that runs once; say when");
        }
        if (when != When.EACH_ROW
                && check.graph().node(name).stream()
                        .anyMatch(node -> !node.wires().isEmpty())) {
            check.problems().error("a procedure that runs once takes no links");
        }
    }
}
