package dev.penstock.server.security;

/** The names of the roles, for {@code @RolesAllowed}. A method names the least role that may call it. */
public final class Roles {
    public static final String VIEWER = "VIEWER";
    public static final String OPERATOR = "OPERATOR";
    public static final String DESIGNER = "DESIGNER";
    public static final String ADMIN = "ADMIN";

    private Roles() {}
}
