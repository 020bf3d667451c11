package dev.penstock.model.catalog;

import org.jspecify.annotations.Nullable;

/**
 * Something wrong in a definition, and its place.
 *
 * @param start with {@code end}, the offsets of the mistake within the port's expression
 */
public record Problem(
        Severity severity,
        String origin,
        String object,
        @Nullable String step,
        @Nullable String port,
        String message,
        @Nullable Integer start,
        @Nullable Integer end) {
    /** Only an error keeps a definition from running. */
    public enum Severity {
        ERROR,
        WARNING
    }

    @Override
    public String toString() {
        return (origin.isEmpty() ? "" : origin + ": ") + object + (step == null ? "" : ", step " + step)
                + (port == null ? "" : ", port " + port) + (start == null ? "" : ", character " + (start + 1)) + ": "
                + (severity == Severity.WARNING ? "warning: " : "") + message;
    }
}
