package dev.penstock.model;

import org.jspecify.annotations.Nullable;
import dev.penstock.expression.Type;
/**
 * A value that a run supplies, named as in {@code $$SINCE}.
 *
 * @param value the default, as text
 */
public record Parameter(String name, Type type, @Nullable String value, @Nullable String description) {}
