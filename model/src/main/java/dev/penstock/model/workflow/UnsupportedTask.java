package dev.penstock.model.workflow;

import com.fasterxml.jackson.annotation.JsonTypeName;
import org.jspecify.annotations.Nullable;

/** A task of an export that Penstock cannot run. It keeps its place and its links, and its workflow does not start. */
@JsonTypeName("unsupported")
public record UnsupportedTask(
        String name,
        @Nullable String description,
        String reason,
        @Nullable TaskOptions options) implements Task {
    @Override
    public void validate(TaskCheck check) {
        if (!optionsOrDefault().disabled()) {
            check.problems().error(reason);
        }
    }
}
