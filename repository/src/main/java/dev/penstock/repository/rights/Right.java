package dev.penstock.repository.rights;

/** What may be done with a folder or a connection. Any right includes READ. */
public enum Right {
    READ,
    /** Run a folder's workflows and see their rows; use a connection. */
    EXECUTE,
    WRITE
}
