package dev.penstock.model;

import dev.penstock.expression.Type;
import org.jspecify.annotations.Nullable;

/**
 * A value that a run supplies, named as in {@code $$SINCE}.
 *
 * @param value the default, as text
 */
public record Parameter(
        String name,
        Type type,
        @Nullable String value,
        @Nullable String description) {}
