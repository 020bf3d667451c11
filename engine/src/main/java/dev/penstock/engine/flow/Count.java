package dev.penstock.engine.flow;

/** What a step counts. IN + ADDED must equal OUT + FILTERED + MERGED + REJECTED + FAILED + UNMATCHED. */
public enum Count {
    /** Rows that entered. A reader counts the records that it found. */
    IN,
    /** Rows that the step made beyond those that entered: copies, occurrences, further matches. */
    ADDED,
    /** Rows emitted. A writer counts the rows that it applied. */
    OUT,
    FILTERED,
    /** Rows that went into another row or into a cache. */
    MERGED,
    REJECTED,
    FAILED,
    /** Updates and deletes that found no row and were let pass, as in PowerCenter. */
    UNMATCHED,
    /** This and the next two are what the database or the file reported. */
    INSERTED,
    UPDATED,
    DELETED,
    BYTES,
    /** What BYTES will come to, if a source knows that before it reads. */
    EXPECTED_BYTES,
    /** Time spent working, over all threads. */
    NANOSECONDS
}
