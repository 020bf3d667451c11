package dev.penstock.monitor.run;

/** Why a run started. */
public enum Trigger {
    MANUAL,
    SCHEDULE,
    /** A file arrived, or another workflow ended. */
    EVENT,
    RECOVERY,
    /** Corrected rejects of an earlier run. */
    REPLAY
}
