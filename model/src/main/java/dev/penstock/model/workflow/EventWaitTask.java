package dev.penstock.model.workflow;

import com.fasterxml.jackson.annotation.JsonTypeName;
import org.jspecify.annotations.Nullable;

/**
 * Waits for an event of its workflow, or for a file.
 *
 * @param file a path, whose last part may hold {@code *} and {@code ?}
 * @param pastEvents accept an event that was raised before the task started
 */
@JsonTypeName("eventWait")
public record EventWaitTask(
        String name,
        @Nullable String description,
        @Nullable String event,
        @Nullable String file,
        boolean deleteFile,
        boolean pastEvents,
        @Nullable TaskOptions options)
        implements Task {
    @Override
    public void validate(TaskCheck check) {
        check.exactlyOne("event and file", event, file);
        if (event != null
                && check.graph().tasks().stream()
                        .noneMatch(task -> task instanceof EventRaiseTask raise
                                && raise.event().equalsIgnoreCase(event))) {
            check.problems().error("no task here raises the event " + event);
        }
    }
}
