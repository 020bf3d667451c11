package dev.penstock.powercenter.convert;

import dev.penstock.model.Names;
import java.util.Comparator;
import java.util.Map;

/**
 * PowerCenter tells the instances of a mapping apart by name and type, and Penstock by name alone. Where two share a
 * name, one keeps it and the other gets its type as a suffix, by a rule that a mapping and its sessions apply alike.
 */
final class StepNames {
    static final String SOURCE = "Source Definition";
    static final String TARGET = "Target Definition";

    /** Expressions call lookups and procedures by name, so those keep theirs. */
    private static final Comparator<String> KEEPS_NAME = Comparator.<String>comparingInt(kind -> switch (kind) {
                case "Lookup Procedure", "Stored Procedure" -> 0;
                case TARGET -> 2;
                case SOURCE -> 3;
                default -> 1;
            })
            .thenComparing(Comparator.naturalOrder());

    private final Map<String, String> keeper = Names.map();

    void add(String name, String kind) {
        keeper.merge(name, kind, (one, other) -> KEEPS_NAME.compare(one, other) <= 0 ? one : other);
    }

    String of(String name, String kind) {
        return keeper.getOrDefault(name, kind).equals(kind) ? name : name + "_" + Values.lower(kind.split(" ", 2)[0]);
    }
}
