package dev.penstock.expression.error;

import org.jspecify.annotations.Nullable;

/** One row cannot go on. It has no stack trace, since a run may tolerate millions. */
public final class RowError extends RuntimeException {
    private final String code;
    private final @Nullable String value;

    /** @param code a stable name in upper case, such as DIVISION_BY_ZERO */
    public RowError(String code, String message, @Nullable Object value) {
        super(message, null, false, false);
        this.code = code;
        this.value = value == null ? null : value.toString();
    }

    public RowError(String code, String message) {
        this(code, message, null);
    }

    public String code() {
        return code;
    }

    /** The value at fault, if one is. */
    public @Nullable String value() {
        return value;
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
