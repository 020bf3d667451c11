package dev.penstock.model.workflow;

import com.fasterxml.jackson.annotation.JsonTypeName;
import org.jspecify.annotations.Nullable;

/** Computes {@code $NAME.Condition} for links to read. With no condition it is true. */
@JsonTypeName("decision")
public record DecisionTask(
        String name,
        @Nullable String description,
        @Nullable String condition,
        @Nullable TaskOptions options) implements Task {
    @Override
    public void validate(TaskCheck check) {
        check.condition(condition);
    }
}
