package dev.penstock.model;

import dev.penstock.expression.Type;
import org.jspecify.annotations.Nullable;

/**
 * A value that a run supplies, named as in {@code $$SINCE}.
 *
 * @param value the default, as text
 * @param aggregation makes it a mapping variable, which the SETVARIABLE family changes and a session keeps for its next run
 * @param expression its text is a piece of the language, which is read where the parameter is named
 */
public record Parameter(
        String name,
        Type type,
        @Nullable String value,
        @Nullable String description,
        @Nullable Aggregation aggregation,
        boolean expression) {
    /** How a variable's start value and the values that a run gives it make the value that is saved. */
    public enum Aggregation {
        MAX,
        MIN,
        COUNT
    }

    public static Parameter of(String name, Type type, @Nullable String value) {
        return new Parameter(name, type, value, null, null, false);
    }
}
