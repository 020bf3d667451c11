package dev.penstock.model.workflow;

import com.fasterxml.jackson.annotation.JsonTypeName;
import org.jspecify.annotations.Nullable;

/** Fails, stops or aborts. The parent is the workflow or worklet that holds the task. */
@JsonTypeName("control")
public record ControlTask(
        String name,
        @Nullable String description,
        Action action,
        @Nullable TaskOptions options) implements Task {
    /** What to do, and to whom. */
    public enum Action {
        FAIL_ME,
        FAIL_PARENT,
        STOP_PARENT,
        ABORT_PARENT,
        FAIL_WORKFLOW,
        STOP_WORKFLOW,
        ABORT_WORKFLOW
    }
}
