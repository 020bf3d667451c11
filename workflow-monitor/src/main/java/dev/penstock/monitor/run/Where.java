package dev.penstock.monitor.run;

import dev.penstock.repository.store.Sql;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The conditions of a list. One whose value is null is left out. */
final class Where {
    private final StringJoiner conditions = new StringJoiner(" AND ", " WHERE ", "").setEmptyValue("");
    private final List<Object> values = new ArrayList<>();

    Where and(String condition, @Nullable Object value) {
        if (value != null) {
            conditions.add(condition);
            values.add(value);
        }
        return this;
    }

    Where in(String column, @Nullable List<?> allowed) {
        if (allowed != null) {
            conditions.add(
                    allowed.isEmpty()
                            ? "1 = 0"
                            : column + " IN (" + String.join(", ", Collections.nCopies(allowed.size(), "?")) + ")");
            values.addAll(allowed);
        }
        return this;
    }

    <T> List<T> records(Sql sql, String table, String order, int limit, Class<T> type) {
        return sql.records(
                "SELECT body FROM " + table + conditions + " ORDER BY " + order + " FETCH FIRST " + limit
                        + " ROWS ONLY",
                type,
                values.toArray());
    }
}
