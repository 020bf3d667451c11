package dev.penstock.connectors.format;

import dev.penstock.expression.error.RowError;

/** A row error, with the column that caused it. */
public final class FieldError extends RuntimeException {
    private final String column;
    private final RowError error;

    public FieldError(String column, RowError error) {
        super(null, null, false, false);
        this.column = column;
        this.error = error;
    }

    public String column() {
        return column;
    }

    public RowError error() {
        return error;
    }
}
