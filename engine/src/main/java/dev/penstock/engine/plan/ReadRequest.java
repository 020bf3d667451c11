package dev.penstock.engine.plan;

import dev.penstock.engine.batch.Field;
import dev.penstock.model.Column;
import dev.penstock.model.Dataset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a source, a Source Qualifier or a lookup wants read.
 *
 * @param tables more than one only for a qualifier's join
 * @param linkedPorts the ports to which the columns of a query override go, by position; {@code columns} are among them
 */
public record ReadRequest(
        StepContext context, List<Table> tables, List<Wanted> columns, Query query, List<String> linkedPorts) {
    /** @param step the name by which the session binds it */
    public record Table(String step, Dataset definition) {}

    /**
     * One column of the batches.
     *
     * @param field the port's name, and the type to read into
     * @param table null, as is {@code column}, for a port that only a query override fills; without one it is NULL
     */
    public record Wanted(
            Field field, @Nullable Table table, @Nullable Column column) {}

    /** The SQL properties of {@link SourceQualifier}, with parameters not yet filled in. */
    public record Query(
            @Nullable String filter,
            @Nullable String join,
            int sortedPorts,
            boolean distinct,
            @Nullable String override,
            @Nullable String preSql,
            @Nullable String postSql) {
        public static final Query ALL = new Query(null, null, 0, false, null, null, null);
    }
}
