package dev.penstock.expression.function;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Declares a function of the language on a public static method. Overloads repeat only the name.
 *
 * <p>Arguments and results are {@code long}, {@code double}, {@code boolean}, Text, Decimal or DateTime. A NULL argument
 * makes the result NULL without a call, unless the parameter is {@code @Nullable} (and boxed, for a primitive). The last
 * argument may be an array, whose elements may be null. A parameter of a class with a {@code static of(String)}, such as
 * DateFormat, takes text and is built once where that is constant. The compiler itself supplies {@link Scratch} and
 * {@link State} parameters, Settings, and the port's LossGuard. A method never changes its arguments.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Scalar {
    String name();

    String doc() default "";

    /** Each is "EXPRESSION => text of the result", "EXPRESSION => NULL" or "EXPRESSION fails CODE". They are tests. */
    String[] examples() default {};

    /** Whether the same arguments can give another result, so that the call is made for every row. */
    boolean varies() default false;

    /** An object that belongs to one call site in one thread, most often the holder of the result. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.PARAMETER)
    @interface Scratch {}

    /** As {@link Scratch}, but it remembers earlier rows, so the transformation takes its rows in order. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.PARAMETER)
    @interface State {}

    /** The expression that stands for an argument left out. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.PARAMETER)
    @interface Default {
        String value();
    }

    /** Marks a Text that holds binary data: a parameter or, on the method, its result. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target({ElementType.PARAMETER, ElementType.METHOD})
    @interface Binary {}
}
