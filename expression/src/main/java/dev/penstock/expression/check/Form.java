package dev.penstock.expression.check;

import dev.penstock.expression.function.Scalar;
import java.lang.annotation.*;
import java.lang.annotation.Target;

/**
 * Declares a function that a library method cannot be, because it skips arguments or takes any type. The method takes
 * {@link Arguments} and builds the term. The doc and the examples are as in {@link Scalar}.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
@interface Form {
    /** As in {@code IIF(condition, then [, otherwise])}. */
    String signature();

    String doc();

    String[] examples() default {};
}
