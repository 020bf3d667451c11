package dev.penstock.repository.account;

/** A user. A disabled one cannot log in, and their tokens do not work. */
public record Account(String name, Role role, boolean disabled) {}
