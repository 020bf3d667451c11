package dev.penstock.repository.definition;

import dev.penstock.model.Definition;
import dev.penstock.model.catalog.Filed;

/** A definition as one version has it, secrets included. */
public record Stored(Version version, Definition definition) {
    public Filed filed() {
        return new Filed(
                version.folder(),
                definition,
                version.folder() + "/" + version.name() + " version " + version.version());
    }
}
