package dev.penstock.model;

import org.jspecify.annotations.Nullable;

/**
 * How a target takes its rows.
 *
 * @param truncate empty the table first, in the load's transaction
 * @param append add to a file, in place of replacing it
 */
public record Load(
        boolean truncate,
        boolean append,
        OnInsert onInsert,
        OnUpdate onUpdate,
        OnDelete onDelete,
        @Nullable String preSql,
        @Nullable String postSql,
        @Nullable String updateOverride) {
    public static final Load DEFAULT =
            new Load(false, false, OnInsert.INSERT, OnUpdate.UPDATE, OnDelete.DELETE, null, null, null);

    /** What becomes of a row marked for insert. */
    public enum OnInsert {
        INSERT,
        /** Update the row with its key, or insert it if there is none. */
        UPSERT,
        REJECT
    }

    /** What becomes of a row marked for update. */
    public enum OnUpdate {
        UPDATE,
        INSERT,
        /** PowerCenter's "update else insert". */
        UPSERT,
        REJECT
    }

    /** What becomes of a row marked for delete. */
    public enum OnDelete {
        DELETE,
        REJECT
    }
}
