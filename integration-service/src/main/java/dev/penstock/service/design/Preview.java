package dev.penstock.service.design;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows at one step, computed by the engine from the first rows of the sources.
 *
 * @param rows the first of them, as text
 * @param total how many there are
 * @param failed how many rows had an error on the way; {@code errors} tells of the first
 * @param notes where the result is that of a sample
 */
public record Preview(
        List<Profile> columns,
        List<List<@Nullable String>> rows,
        long total,
        List<LinkCount> counts,
        long failed,
        List<String> errors,
        List<String> notes) {
    /** The rows that left an output group. */
    public record LinkCount(String step, String group, long rows) {}
}
