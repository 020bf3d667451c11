package dev.penstock.repository.definition;

import dev.penstock.model.Definition;
import org.jspecify.annotations.Nullable;

/**
 * A definition to save.
 *
 * @param baseVersion the version that its author started from, 0 for a new definition, or null to replace any
 */
public record Change(
        String folder, Definition definition, @Nullable Integer baseVersion) {}
