package dev.penstock.expression.error;

import org.jspecify.annotations.Nullable;

/** Stops a run or a command. The message is for users: it names the cause and the place, and says how to go on. */
public class Failure extends RuntimeException {
    /** Whose fault it is, which decides the exit status and whether a retry can help. */
    public enum Category {
        /** A definition or a call is wrong. */
        USER,
        /** The rows are not what the definitions say. */
        DATA,
        /** A database, a disk or a network let us down. */
        EXTERNAL,
        /** An operator stopped the run. */
        STOPPED,
        /** A bug in Penstock. */
        INTERNAL
    }

    private final Category category;

    public Failure(Category category, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.category = category;
    }

    public static Failure user(String message) {
        return new Failure(Category.USER, message, null);
    }

    public static Failure data(String message) {
        return new Failure(Category.DATA, message, null);
    }

    public static Failure external(String doing, Throwable cause) {
        return new Failure(Category.EXTERNAL, doing + ": " + cause.getMessage(), cause);
    }

    public static Failure of(Throwable thrown) {
        return thrown instanceof Failure failure ? failure : new Failure(Category.INTERNAL, thrown.toString(), thrown);
    }

    public Category category() {
        return category;
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
