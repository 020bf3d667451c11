package dev.penstock.service.compare;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How two sets of rows differ.
 *
 * @param missing rows that only the left side has
 * @param extra rows that only the right side has
 * @param different pairs of rows with one key and other values
 * @param columns how many of those pairs differ in each column
 * @param examples the first few of each kind, in key order
 */
public record Differences(
        long same,
        long missing,
        long extra,
        long different,
        Map<String, Long> columns,
        List<String> missingColumns,
        List<String> extraColumns,
        List<Example> examples) {
    /** What is wrong with a row. */
    public enum Kind {
        MISSING,
        EXTRA,
        DIFFERENT
    }

    /** A row that differs has only the columns that do on each side. */
    public record Example(
            Kind kind,
            Map<String, @Nullable String> key,
            Map<String, @Nullable String> left,
            Map<String, @Nullable String> right) {}

    public boolean none() {
        return missing + extra + different == 0 && missingColumns.isEmpty() && extraColumns.isEmpty();
    }
}
