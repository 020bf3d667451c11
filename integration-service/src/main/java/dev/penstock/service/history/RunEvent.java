package dev.penstock.service.history;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What a run tells the world, with every secret removed. The events of one run come one at a time, in order. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
public sealed interface RunEvent {
    long runId();

    /** The first event of a run, and its last. */
    @JsonTypeName("run")
    record RunChanged(RunReport run) implements RunEvent {
        @Override
        public long runId() {
            return run.id();
        }
    }

    /** A task has a new status. For the counts in between, ask the run. */
    @JsonTypeName("task")
    record TaskChanged(long runId, TaskReport task) implements RunEvent {}

    /** @param task its path; null for the workflow itself */
    @JsonTypeName("log")
    record Logged(long runId, Instant time, @Nullable String task, Level level, String message) implements RunEvent {}

    /** How much a line of the log matters. */
    enum Level {
        INFO,
        WARNING,
        ERROR
    }
}
