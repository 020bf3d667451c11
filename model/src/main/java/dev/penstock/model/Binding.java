package dev.penstock.model;

import dev.penstock.model.file.FileFormat;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where one source, lookup or target step finds its data in a session. What is not given comes from the definition.
 *
 * @param format makes the step use a file even if its definition is a table
 */
public record Binding(
        @Nullable String connection,
        @Nullable String table,
        @Nullable String file,
        @Nullable FileFormat format,
        @Nullable Load load) {
    public static final Binding NONE = new Binding(null, null, null, null, null);

    public Load loadOrDefault() {
        return Objects.requireNonNullElse(load, Load.DEFAULT);
    }
}
