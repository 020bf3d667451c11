package dev.penstock.model.workflow;

import dev.penstock.expression.Type;
import org.jspecify.annotations.Nullable;

/**
 * A value of a workflow or worklet, named as in {@code $$BATCH}.
 *
 * @param value the default, as text
 * @param persistent a run starts with the value that the last successful run ended with
 */
public record WorkflowVariable(
        String name,
        Type type,
        @Nullable String value,
        boolean persistent,
        @Nullable String description) {}
