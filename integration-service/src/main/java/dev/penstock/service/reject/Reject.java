package dev.penstock.service.reject;

import dev.penstock.engine.batch.Batch;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A row that reached no target.
 *
 * @param number from 1, within its task
 * @param code the error's, or REJECTED for a decision such as DD_REJECT
 * @param action insert, update, delete, reject or upsert
 * @param row its row or line in {@code origin}; 0 if that is not known
 * @param values those that its step had read, by port
 */
public record Reject(
        String task,
        long number,
        String step,
        String port,
        String code,
        String reason,
        String action,
        String origin,
        long row,
        Map<String, @Nullable String> values) {
    /** By row type. */
    public static final List<String> ACTIONS = List.of("insert", "update", "delete", "reject", "upsert");

    public static final String DECIDED = "REJECTED";

    public static Map<String, @Nullable String> values(List<String> names, Batch batch, int row) {
        Map<String, @Nullable String> values = new LinkedHashMap<>();
        IntStream.range(0, names.size())
                .forEach(column ->
                        values.put(names.get(column), batch.column(column).text(row)));
        return values;
    }
}
