package dev.penstock.expression.error;

/** What ABORT throws. The row loop adds the place. */
public final class Abort extends Failure {
    public Abort(String message) {
        super(Category.DATA, message, null);
    }
}
