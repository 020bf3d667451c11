package dev.penstock.model.workflow;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.penstock.model.Session;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Runs a session: the one named, or else the one with the task's name. */
@JsonTypeName("session")
public record SessionTask(
        String name,
        @Nullable String description,
        @Nullable String session,
        @Nullable TaskOptions options) implements Task {
    public String sessionName() {
        return Objects.requireNonNullElse(session, name);
    }

    @Override
    public void validate(TaskCheck check) {
        check.folder().find(Session.class, sessionName(), check.problems());
    }
}
