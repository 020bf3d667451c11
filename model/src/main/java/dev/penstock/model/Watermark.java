package dev.penstock.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes a source table incremental.
 *
 * @param column a time or a number that rises when a row is added or changed
 * @param key the columns that tell rows apart
 * @param window how far behind the mark a row may still be committed: a period for a time, an amount for a number
 * @param deletes also pass on, marked for delete, the keys that have left the table
 */
public record Watermark(
        String column, List<String> key, @Nullable String window, boolean deletes) {
    public Watermark {
        key = List.copyOf(key);
    }
}
