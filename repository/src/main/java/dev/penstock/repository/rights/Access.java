package dev.penstock.repository.rights;

import dev.penstock.model.Connection;
import dev.penstock.model.catalog.Catalog;
import dev.penstock.model.catalog.Filed;
import dev.penstock.repository.account.Account;
import dev.penstock.repository.account.Role;

/** What one user may do, by their role and the rights of one moment. */
public record Access(String user, Role role, Rights rights) {
    /** The user of the commands of the home's owner. No account's name has a slash. */
    public static final String OWNER = "local/" + System.getProperty("user.name");

    public static Access of(Account account, Rights rights) {
        return new Access(account.name(), rights.roleOf(account), rights);
    }

    public boolean admin() {
        return role == Role.ADMIN;
    }

    public boolean may(Right right, String folder) {
        return admin() || (roleAllows(right) && rights.allow(user, right, folder, null));
    }

    /** A connection's own rules, if it has any, stand in place of its folder's. */
    public boolean may(Right right, Filed filed) {
        String name = filed.definition().name();
        return filed.definition() instanceof Connection
                        && !rights.about(filed.folder(), name).isEmpty()
                ? admin() || (roleAllows(right) && rights.allow(user, right, filed.folder(), name))
                : may(right, filed.folder());
    }

    /** Before a definition of theirs refers to it. */
    public void requireUse(Filed filed) {
        require(filed.definition() instanceof Connection ? Right.EXECUTE : Right.READ, filed);
    }

    private boolean roleAllows(Right right) {
        return role.includes(
                switch (right) {
                    case READ -> Role.VIEWER;
                    case EXECUTE -> Role.OPERATOR;
                    case WRITE -> Role.DESIGNER;
                });
    }

    public void require(Right right, String folder) {
        if (!may(right, folder)) {
            throw denied(right, "folder " + folder);
        }
    }

    public void require(Right right, Filed filed) {
        if (!may(right, filed)) {
            throw denied(right, filed.label() + " in folder " + filed.folder());
        }
    }

    private Denied denied(Right right, String what) {
        return new Denied(user + " has no " + right + " right on " + what + "; an admin can give it");
    }

    /**
     * What their runs look names up in: the definitions that they may read, and every connection. Were a closed one left
     * out, its name would find another folder's, and the run would load that database. The run's grants refuse it.
     */
    public Catalog usable(Catalog whole) {
        return admin() || rights.rules().isEmpty()
                ? whole
                : new Catalog(whole.all().stream()
                        .filter(filed -> filed.definition() instanceof Connection || may(Right.READ, filed))
                        .toList());
    }
}
