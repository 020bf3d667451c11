package dev.penstock.model.workflow;

import com.fasterxml.jackson.annotation.JsonTypeName;
import org.jspecify.annotations.Nullable;

/** Releases the tasks of its workflow that wait for the event. */
@JsonTypeName("eventRaise")
public record EventRaiseTask(
        String name,
        @Nullable String description,
        String event,
        @Nullable TaskOptions options) implements Task {}
