package dev.penstock.model.file;

/** What stands above the rows, after any lines that are skipped. */
public enum Header {
    /** A row of names, by which the columns are matched. */
    NAMES,
    /** Nothing: the columns are matched by position. */
    NONE,
    /** A row of names after a {@code #}, as PowerCenter writes it. The columns are matched by position. */
    COMMENT
}
