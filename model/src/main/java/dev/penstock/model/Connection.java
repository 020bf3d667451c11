package dev.penstock.model;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.penstock.model.catalog.Folder;
import dev.penstock.model.catalog.Problems;
import org.jspecify.annotations.Nullable;

/** A database. Connections are found by name from every folder. */
@JsonTypeName("connection")
public record Connection(
        String name,
        @Nullable String description,
        String url,
        @Nullable String user,
        @Nullable String password) implements Definition {
    @Override
    public void validate(Folder folder, Problems problems) {
        if (!url.startsWith("jdbc:") && !url.startsWith("env:")) {
            problems.error("the url must start with jdbc:, or with env: and the name of an environment variable");
        }
    }

    /** Leaves out the URL too, which may hold a password. */
    @Override
    public String toString() {
        return "connection " + name;
    }
}
