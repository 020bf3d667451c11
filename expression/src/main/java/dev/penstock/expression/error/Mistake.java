package dev.penstock.expression.error;

/** Something wrong in the text of an expression, between two offsets in UTF-16 units. */
public final class Mistake extends RuntimeException {
    private final int start;
    private final int end;

    public Mistake(String message, int start, int end) {
        super(message, null, false, false);
        this.start = start;
        this.end = end;
    }

    public int start() {
        return start;
    }

    public int end() {
        return end;
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
