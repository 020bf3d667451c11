package dev.penstock.model.step;

import com.fasterxml.jackson.annotation.JsonCreator;
import dev.penstock.expression.Type;
import dev.penstock.model.Column;
import dev.penstock.model.Names;
import dev.penstock.model.OneLine;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A value that enters, leaves or lives in a step. In YAML it may be one line: {@code NAME TYPE}, {@code in NAME TYPE},
 * {@code NAME TYPE = EXPRESSION} or {@code var NAME TYPE = EXPRESSION}.
 *
 * @param defaultValue an expression that replaces NULL in an input, and an error in an output
 */
public record Port(
        String name,
        Type type,
        Direction direction,
        @Nullable String expression,
        @Nullable String defaultValue,
        @Nullable String description)
        implements OneLine {
    /** Which way the value goes. */
    public enum Direction {
        /** In, and out again unchanged. */
        THROUGH,
        INPUT,
        OUTPUT,
        /** Computed in order before the outputs. Until its turn, it holds the previous row's value. */
        VARIABLE
    }

    private static final Pattern LINE = Pattern.compile(
            "(?:(in|out|var) +)??" + Names.WRITTEN + " +" + Names.TYPE + "(?: *= ?(.*))?", Pattern.DOTALL);

    public Port {
        direction = direction == Direction.THROUGH && expression != null ? Direction.OUTPUT : direction;
    }

    public static Port of(String name, Type type, Direction direction) {
        return new Port(name, type, direction, null, null, null);
    }

    public static List<Port> of(List<Column> columns, Direction direction) {
        return columns.stream()
                .map(column -> of(column.name(), column.type(), direction))
                .toList();
    }

    public boolean enters() {
        return direction == Direction.THROUGH || direction == Direction.INPUT;
    }

    public boolean leaves() {
        return direction == Direction.THROUGH || direction == Direction.OUTPUT;
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static Port parse(String line) {
        Matcher parts = LINE.matcher(line);
        if (!parts.matches()) {
            throw new IllegalArgumentException("'" + line + "' is not a port; write [in|var] NAME TYPE [= EXPRESSION]"
                    + OneLine.ifCutAtComma(line));
        }
        Direction direction = switch (Objects.requireNonNullElse(parts.group(1), "")) {
            case "in" -> Direction.INPUT;
            case "out" -> Direction.OUTPUT;
            case "var" -> Direction.VARIABLE;
            default -> Direction.THROUGH;
        };
        return new Port(
                Names.unquote(parts.group(2)), Type.parse(parts.group(3)), direction, parts.group(4), null, null);
    }

    @Override
    public @Nullable String line() {
        String prefix = switch (direction) {
            case THROUGH -> "";
            case INPUT -> "in ";
            case OUTPUT -> expression == null ? "out " : "";
            case VARIABLE -> "var ";
        };
        return defaultValue != null || description != null
                ? null
                : prefix + Names.quote(name) + " " + type + (expression == null ? "" : " = " + expression);
    }
}
