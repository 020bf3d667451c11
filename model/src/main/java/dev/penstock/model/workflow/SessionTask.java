package dev.penstock.model.workflow;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.penstock.model.Session;
import dev.penstock.model.catalog.Folder;
import dev.penstock.model.catalog.Problems;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Runs a session: the one named, or else the one with the task's name. */
@JsonTypeName("session")
public record SessionTask(String name, @Nullable String session) implements Task {
    public String sessionName() {
        return Objects.requireNonNullElse(session, name);
    }

    @Override
    public void validate(Folder folder, Problems problems) {
        folder.find(Session.class, sessionName(), problems);
    }
}
