package dev.penstock.model;

import dev.penstock.expression.error.Failure;
import org.jspecify.annotations.Nullable;

/** Values written as {@code env:NAME}, which keep a secret out of a definition. */
public final class Environment {
    private static final String PREFIX = "env:";

    private Environment() {}

    /** The text itself, or the value of the variable that it names. Null if that is not set. */
    public static @Nullable String resolve(String written) {
        return written.startsWith(PREFIX) ? System.getenv(variable(written)) : written;
    }

    /** The name in a text that {@link #resolve} found no value for. */
    public static String variable(String written) {
        return written.substring(PREFIX.length());
    }

    /** @param user starts the message if the variable is not set */
    public static String require(String user, String written) {
        String value = resolve(written);
        if (value == null) {
            throw Failure.user(user + " needs the environment variable " + variable(written) + ", which is not set");
        }
        return value;
    }
}
