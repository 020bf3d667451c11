package dev.penstock.expression.check;

import dev.penstock.expression.Type;
import dev.penstock.expression.syntax.Syntax;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What the names in an expression stand for. */
public interface Scope {
    /** Names ignore case. Null if there is no such name. */
    @Nullable
    Term find(String name);

    /** For suggestions. */
    Collection<String> names();

    /** Gets the first look at every call, to give aggregates and {@code :LKP} their meaning. Null to decline. */
    default @Nullable Term call(Syntax.Call call, Checker checker) {
        return null;
    }

    /** The type of the mapping variable with this name, which the SETVARIABLE family may change. Null if there is none. */
    default @Nullable Type variable(String name) {
        return null;
    }

    /** Whether the name is that of a variable port, which a procedure may fill. */
    default boolean isVariablePort(String name) {
        return false;
    }

    /** The text of an expression with the values of expression parameters in place of their names. */
    default String paste(String expression) {
        return expression;
    }

    /** A scope of fixed terms. */
    static Scope of(Map<String, ? extends Term> terms) {
        Map<String, Term> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        byName.putAll(terms);
        return new Scope() {
            @Override
            public @Nullable Term find(String name) {
                return byName.get(name);
            }

            @Override
            public Collection<String> names() {
                return byName.keySet();
            }
        };
    }
}
