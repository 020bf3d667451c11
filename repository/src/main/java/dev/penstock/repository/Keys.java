package dev.penstock.repository;

import dev.penstock.expression.error.Failure;
import java.util.Locale;

/** Names ignore case, whatever the database's collation, so tables are keyed by their lower case. */
public final class Keys {
    private Keys() {}

    public static String of(String... names) {
        return String.join("/", names).toLowerCase(Locale.ROOT);
    }

    /** Refuses a name that would not fit its column or a segment of a URL. */
    public static String requireName(String what, String name, int longest) {
        if (name.isBlank() || !name.strip().equals(name) || name.length() > longest) {
            throw Failure.user(
                    "The name of a " + what + " has 1 to " + longest + " characters, and no blank at either end");
        }
        if (name.matches("\\.\\.?") || name.chars().anyMatch(c -> c == '/' || c == '\\' || Character.isISOControl(c))) {
            throw Failure.user(
                    "The name of a " + what + " cannot be dots alone, or hold a slash or a control character");
        }
        return name;
    }
}
