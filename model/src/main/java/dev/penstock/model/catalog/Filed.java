package dev.penstock.model.catalog;

import dev.penstock.model.Definition;

/**
 * A definition in its folder.
 *
 * @param origin the file or version that it was read from, for messages
 */
public record Filed(String folder, Definition definition, String origin) {
    public static final String DEFAULT_FOLDER = "Default";

    public String label() {
        return Definition.kind(definition.getClass()) + " " + definition.name();
    }
}
