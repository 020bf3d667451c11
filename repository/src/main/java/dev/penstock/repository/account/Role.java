package dev.penstock.repository.account;

/** What a user may do at most. Each role includes those before it. */
public enum Role {
    /** Reads definitions, runs and logs. */
    VIEWER,
    /** Also starts, stops and recovers runs, and sees rows of data. */
    OPERATOR,
    /** Also changes definitions. */
    DESIGNER,
    /** Also manages users, rights and grants, and has every right on every folder. */
    ADMIN;

    public boolean includes(Role other) {
        return compareTo(other) >= 0;
    }
}
