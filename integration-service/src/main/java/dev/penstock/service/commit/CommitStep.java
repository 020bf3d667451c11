package dev.penstock.service.commit;

import dev.penstock.service.run.Cancellation;
import dev.penstock.service.run.RunLog;
import java.time.Duration;

/** The moments of a commit. The crash suite has the process wait at one, by the property {@value #PROPERTY} as TASK:STEP, to kill it there. */
public enum CommitStep {
    PREPARED,
    DECIDED,
    INTERVAL_COMMITTED,
    DATABASE_COMMITTED,
    FILES_COMMITTED,
    VALUES_SAVED,
    NOTED;

    public static final String PROPERTY = "penstock.pauseAt";

    void reached(RunLog log) {
        if ((log.task() + ":" + name()).equals(System.getProperty(PROPERTY))) {
            log.warning("Paused at " + name());
            new Cancellation().sleep(Duration.ofHours(1));
        }
    }
}
