package dev.penstock.model.workflow;

import com.fasterxml.jackson.annotation.JsonCreator;
import dev.penstock.model.OneLine;
import org.jspecify.annotations.Nullable;

/** Gives a variable a value. In YAML: {@code $$NAME = EXPRESSION}. */
public record Assignment(String variable, String expression) implements OneLine {
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static Assignment parse(String line) {
        int equals = line.indexOf('=');
        if (equals < 1) {
            throw new IllegalArgumentException("'" + line + "' is not an assignment; write $$NAME = EXPRESSION");
        }
        return new Assignment(
                line.substring(0, equals).strip(), line.substring(equals + 1).strip());
    }

    @Override
    public @Nullable String line() {
        return expression.equals(expression.strip()) ? variable + " = " + expression : null;
    }
}
