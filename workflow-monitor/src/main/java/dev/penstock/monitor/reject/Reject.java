package dev.penstock.monitor.reject;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A row that reached no target.
 *
 * @param code the error's, or {@link #DECIDED} for a row that an Update Strategy rejected
 * @param value the one that caused the error
 * @param source with {@code row}, where it was read; row 0 if that is not known
 * @param values what its step had read, by port
 */
public record Reject(
        String step,
        @Nullable String port,
        String code,
        String reason,
        @Nullable String value,
        @Nullable String source,
        long row,
        Map<String, @Nullable String> values) {
    public static final String DECIDED = "DD_REJECT";
}
