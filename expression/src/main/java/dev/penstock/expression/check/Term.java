package dev.penstock.expression.check;

import dev.penstock.expression.Type;
import dev.penstock.expression.function.Signature;
import dev.penstock.expression.value.DateTime;
import dev.penstock.expression.value.Decimal;
import dev.penstock.expression.value.Text;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A checked expression: every name is resolved, every part has its type, and every conversion is spelled out. */
public sealed interface Term {
    Type type();

    default List<Term> parts() {
        return List.of();
    }

    /** Whether this term or any inside it passes the test. */
    default boolean contains(Predicate<Term> test) {
        for (Term part : parts()) {
            if (part.contains(test)) {
                return true;
            }
        }
        return test.test(this);
    }

    /** The value is a Long, Double, Boolean, Text, Decimal or DateTime, or a prepared argument. Nobody changes it. */
    record Constant(Type type, @Nullable Object value) implements Term {
        public static Constant of(long value) {
            return new Constant(Type.BIGINT, value);
        }

        public static Constant of(String value) {
            return new Constant(Type.STRING, Text.of(value));
        }

        /** What a variable holds before the first row. */
        public static Constant empty(Type type) {
            return new Constant(
                    type,
                    switch (type.kind()) {
                        case SMALLINT, INTEGER, BIGINT -> 0L;
                        case DOUBLE -> 0.0;
                        case BOOLEAN -> false;
                        case DECIMAL -> new Decimal();
                        case STRING, BINARY -> new Text();
                        case DATE, DATETIME, INSTANT -> new DateTime().set(DateTime.MIN, 0);
                        case ANY -> null;
                    });
        }
    }

    /** A port or anything else that the host of the generated code reads by name. */
    record Reference(Type type, String name) implements Term {}

    /** A call that the host generates, such as one of an unconnected lookup: {@code function} LKP, with its name. */
    record Hosted(Type type, String function, String target, List<Term> parts) implements Term {}

    /** A call of a library method, with the written arguments. */
    record Call(Type type, Signature signature, List<Term> parts) implements Term {}

    /** Java's operator of this symbol on two longs or two booleans. NULL if either is. */
    record Test(String operator, Term left, Term right) implements Term {
        @Override
        public Type type() {
            return Type.BOOLEAN;
        }

        @Override
        public List<Term> parts() {
            return List.of(left, right);
        }
    }

    /** AND or OR with three values. The right side is computed only if the left does not decide. */
    record Logic(boolean isAnd, Term left, Term right) implements Term {
        @Override
        public Type type() {
            return Type.BOOLEAN;
        }

        @Override
        public List<Term> parts() {
            return List.of(left, right);
        }
    }

    record IsNull(Term value) implements Term {
        @Override
        public Type type() {
            return Type.BOOLEAN;
        }

        @Override
        public List<Term> parts() {
            return List.of(value);
        }
    }

    /** Only the chosen branch is computed. A NULL condition is false. */
    record Choice(Type type, Term condition, Term then, Term otherwise) implements Term {
        @Override
        public List<Term> parts() {
            return List.of(condition, then, otherwise);
        }
    }

    /** The value, or the fallback where the value is NULL or, with {@code onError}, where it is a row error. */
    record Fallback(Type type, Term value, Term fallback, boolean onError) implements Term {
        @Override
        public List<Term> parts() {
            return List.of(value, fallback);
        }
    }

    /** Computes a value that never returns, such as ERROR(), or a NULL, in the place of any type. */
    record Cast(Type type, Term value) implements Term {
        @Override
        public List<Term> parts() {
            return List.of(value);
        }
    }

    /** Computes a value once, for a body that reads it any number of times as the local. */
    record Let(Local local, Term value, Term body) implements Term {
        public static Term of(Term value, UnaryOperator<Term> body) {
            if (value instanceof Constant || value instanceof Local || value instanceof Reference) {
                return body.apply(value);
            }
            Local local = new Local(value.type());
            return new Let(local, value, body.apply(local));
        }

        @Override
        public Type type() {
            return body.type();
        }

        @Override
        public List<Term> parts() {
            return List.of(value, body);
        }
    }

    /** The value of the {@link Let} that holds this very object. */
    final class Local implements Term {
        private final Type type;

        private Local(Type type) {
            this.type = type;
        }

        @Override
        public Type type() {
            return type;
        }
    }
}
