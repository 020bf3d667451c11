package dev.penstock.monitor.run;

/** How a run or one of its tasks stands. */
public enum Status {
    RUNNING,
    SUCCEEDED,
    /** It set rows aside as errors, within the limit that its session allows. */
    SUCCEEDED_WITH_ERRORS,
    FAILED,
    STOPPED,
    ABORTED,
    /** Its process died. The next start recovers it. */
    INTERRUPTED,
    /** It died while committing, and the target cannot tell whether the commit happened. */
    IN_DOUBT,
    /** A task whose links did not lead to it. */
    SKIPPED,
    DISABLED;

    public boolean succeeded() {
        return this == SUCCEEDED || this == SUCCEEDED_WITH_ERRORS;
    }

    /** Whether it ended without doing its work, and nobody asked for that. */
    public boolean failed() {
        return this == FAILED || this == INTERRUPTED || this == IN_DOUBT;
    }
}
