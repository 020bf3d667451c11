package dev.penstock.monitor;

import dev.penstock.repository.Folders;
import dev.penstock.repository.Home;
import dev.penstock.repository.Setting;
import dev.penstock.repository.account.AuditTrail;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongConsumer;

/** Removes what is older than the home's settings keep. The last run of each workflow stays whole. */
public final class Retention {
    private Retention() {}

    /** @param rejects removes a run's rejected rows */
    public static void apply(Home home, Monitor monitor, LongConsumer rejects, Instant now) {
        Function<Setting, Instant> cutoff =
                setting -> now.minus(Duration.ofDays(home.settings().number(setting)));
        Instant runs = cutoff.apply(Setting.RETENTION_RUN_DAYS);
        for (long id : monitor.history()
                .endedBefore(Collections.max(List.of(runs, cutoff.apply(Setting.RETENTION_LOG_DAYS))))) {
            Folders.delete(monitor.logFile(id));
            rejects.accept(id);
        }
        monitor.history().endedBefore(runs).forEach(monitor.history()::delete);
        new AuditTrail(home.database()).removeBefore(cutoff.apply(Setting.RETENTION_AUDIT_DAYS));
    }
}
