package dev.penstock.model.file;

/** What becomes of a row that looks like the totals of the others, in a file with a header of names. */
public enum Totals {
    /** A row error, since loading it would double the sums. */
    REFUSE,
    SKIP,
    KEEP
}
