package dev.penstock.repository.rights;

import dev.penstock.expression.error.Failure;

/** The user lacks a role, a right or an admin's grant. */
public final class Denied extends Failure {
    public Denied(String message) {
        super(Category.USER, message, null);
    }
}
