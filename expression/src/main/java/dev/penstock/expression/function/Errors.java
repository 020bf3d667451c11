package dev.penstock.expression.function;

import dev.penstock.expression.error.Abort;
import dev.penstock.expression.error.RowError;
import dev.penstock.expression.value.Text;
import org.jspecify.annotations.Nullable;

/** Ways to give up on a row or on the session. Their calls fit where any type is wanted. */
public final class Errors {
    private Errors() {}

    @Scalar(
            name = "ERROR",
            doc = "Makes the row an error with this message.",
            examples = {"IIF(1 = 0, 'ok', ERROR('bad')) fails ERROR"})
    public static Object error(@Nullable Text message) {
        throw new RowError("ERROR", message == null ? "ERROR was called" : message.toString());
    }

    @Scalar(
            name = "ABORT",
            doc = "Stops the session at this row, whatever its error limit. Nothing that is uncommitted stays.",
            examples = {"IIF(1 = 1, 'ok', ABORT('bad')) => ok"})
    public static Object abort(@Nullable Text message) {
        throw new Abort(message == null ? "ABORT was called" : message.toString());
    }
}
