package dev.penstock.powercenter;

import dev.penstock.model.catalog.Filed;
import java.util.List;

/**
 * The definitions that exports come to.
 *
 * @param notes the settings that run otherwise than in PowerCenter or are not known
 */
public record Conversion(List<Filed> definitions, List<Note> notes) {
    public Conversion {
        definitions = List.copyOf(definitions);
        notes = List.copyOf(notes);
    }
}
