package dev.penstock.service.commit;

import dev.penstock.expression.error.Failure;
import org.jspecify.annotations.Nullable;

/** A commit is partly done, or its outcome is unknown. The next start of the workflow finishes it, and does not repeat it. */
public class Unfinished extends Failure {
    Unfinished(String message, @Nullable Throwable cause) {
        super(Category.EXTERNAL, message, cause);
    }
}
