package dev.penstock.repository.definition;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One save of a definition, or its deletion. The first is number 1. */
public record Version(
        String folder,
        String kind,
        String name,
        int version,
        String author,
        Instant savedAt,
        @Nullable String comment,
        boolean deleted) {}
