package dev.penstock.service.history;

/** Where a run or a task stands. */
public enum Status {
    NOT_STARTED,
    /** A session waits for one of the service's slots. */
    QUEUED,
    RUNNING,
    SUCCEEDED,
    /** Rows were set aside as errors, or a task failed that was allowed to. */
    SUCCEEDED_WITH_ERRORS,
    FAILED,
    STOPPED,
    ABORTED,
    /** Its process died. */
    INTERRUPTED,
    /** An earlier run died while committing, and nothing says whether it had committed. */
    IN_DOUBT,
    DISABLED;

    public boolean isSuccess() {
        return this == SUCCEEDED || this == SUCCEEDED_WITH_ERRORS;
    }

    public boolean isActive() {
        return this == QUEUED || this == RUNNING;
    }

    /** The value of {@code $task.Status}, in PowerCenter's fewer words. */
    public String word() {
        return switch (this) {
            case NOT_STARTED -> "NOTSTARTED";
            case QUEUED, RUNNING -> "STARTED";
            case SUCCEEDED, SUCCEEDED_WITH_ERRORS -> "SUCCEEDED";
            case FAILED, INTERRUPTED, IN_DOUBT -> "FAILED";
            case STOPPED, ABORTED, DISABLED -> name();
        };
    }
}
