package dev.penstock.repository;

import dev.penstock.expression.error.Failure;

/** Someone else changed the thing first, or it is not in a state that allows this. */
public final class Conflict extends Failure {
    public Conflict(String message) {
        super(Category.USER, message, null);
    }
}
