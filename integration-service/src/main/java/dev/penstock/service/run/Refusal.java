package dev.penstock.service.run;

import dev.penstock.expression.error.Failure;
import java.util.function.Supplier;

/** A mistake in the call or a definition, found before a row moved. */
public final class Refusal extends Failure {
    private Refusal(Failure cause) {
        super(Category.USER, cause.getMessage(), cause);
    }

    /** Runs work that contacts nothing, so that a user's mistake in it is a refusal. */
    public static <T> T during(Supplier<T> planning) {
        try {
            return planning.get();
        } catch (Failure failure) {
            throw failure.category() == Category.USER ? new Refusal(failure) : failure;
        }
    }
}
