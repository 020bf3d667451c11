package dev.penstock.repository;

import dev.penstock.expression.error.Failure;

/** The repository holds no such thing. */
public final class Missing extends Failure {
    public Missing(String what) {
        super(Category.USER, "There is no " + what, null);
    }
}
