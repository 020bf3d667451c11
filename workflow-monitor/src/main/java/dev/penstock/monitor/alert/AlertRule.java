package dev.penstock.monitor.alert;

import dev.penstock.monitor.run.Run;
import dev.penstock.repository.secret.Secrets;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * When to tell whom.
 *
 * @param folder with {@code workflow}, which runs it is about; all if not given
 * @param onFailure a run fails, is interrupted or is in doubt, or a scheduled one cannot start
 * @param onRowErrors a run succeeds, but sets rows aside as errors
 * @param countPercent a run reads or writes this much more or less than is usual
 * @param maxMinutes a run has been going for longer
 * @param webhook a URL to post the alert to, or {@code env:} and a variable that holds one
 */
public record AlertRule(
        String name,
        @Nullable String folder,
        @Nullable String workflow,
        boolean onFailure,
        boolean onRowErrors,
        @Nullable Integer countPercent,
        @Nullable Integer maxMinutes,
        @Nullable Deadline deadline,
        List<String> mail,
        @Nullable String webhook) {
    /** Starts a webhook as it is stored. */
    public static final String SEALED = "sealed:";

    /**
     * A run must have succeeded in the hours before this time of day.
     *
     * @param days every day if empty
     * @param withinHours 12 if not given
     */
    public record Deadline(
            LocalTime time,
            ZoneId zone,
            List<DayOfWeek> days,
            @Nullable Integer withinHours) {
        /** The last one that is not after now. */
        Instant last(Instant now) {
            return Stream.iterate(LocalDate.ofInstant(now, zone), day -> day.minusDays(1))
                    .filter(day -> days.isEmpty() || days.contains(day.getDayOfWeek()))
                    .map(day -> day.atTime(time).atZone(zone).toInstant())
                    .filter(due -> !due.isAfter(now))
                    .findFirst()
                    .orElseThrow();
        }

        Duration window() {
            return Duration.ofHours(Objects.requireNonNullElse(withinHours, 12));
        }
    }

    public AlertRule {
        require(name.length() <= 200 && !name.isBlank(), "a rule's name has 1 to 200 characters");
        require(deadline == null || (folder != null && workflow != null), "a deadline needs a folder and a workflow");
        require(
                Stream.of(countPercent, maxMinutes, deadline == null ? null : deadline.withinHours())
                        .allMatch(number -> number == null || number > 0),
                "countPercent, maxMinutes and withinHours are above 0");
        require(
                mail.stream().allMatch(address -> address.matches("[^\\s@,;<>]+@[^\\s@,;<>]+")),
                "each entry of mail is one address");
        require(
                webhook == null
                        || webhook.equals(Secrets.MASK)
                        || webhook.matches("(https?://|env:|" + SEALED + ")\\S+"),
                "a webhook starts with https://, http:// or env:");
    }

    private static void require(boolean holds, String rule) {
        if (!holds) {
            throw new IllegalArgumentException(rule);
        }
    }

    boolean covers(Run run) {
        return !run.dryRun() && covers(run.folder(), run.workflow());
    }

    boolean covers(String itsFolder, String name) {
        return (folder == null || folder.equalsIgnoreCase(itsFolder))
                && (workflow == null || workflow.equalsIgnoreCase(name));
    }
}
