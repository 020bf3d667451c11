package dev.penstock.powercenter.convert;

import dev.penstock.model.workflow.Schedule;
import dev.penstock.powercenter.xml.SchedulerXml;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Converts schedulers. An imported schedule is always disabled, so that an import starts nothing. */
final class Schedules {
    private static final DateTimeFormatter EXPORTED = DateTimeFormatter.ofPattern("M/d/uuuu H:m[:s]", Locale.ROOT);
    private static final DateTimeFormatter NATIVE = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm", Locale.ROOT);
    private static final Map<String, Integer> WEEKS =
            Map.of("FIRST", 1, "SECOND", 2, "THIRD", 3, "FOURTH", 4, "LAST", -1);

    private Schedules() {}

    /** Null for a workflow that runs on demand. */
    static @Nullable Schedule of(SchedulerXml scheduler, Findings findings) {
        SchedulerXml.Info info = scheduler.info;
        if (info == null || info.type.equals("ONDEMAND") || (info.type.isEmpty() && info.options == null)) {
            return null;
        }
        SchedulerXml.Options options = Objects.requireNonNullElseGet(info.options, SchedulerXml.Options::new);
        SchedulerXml.End end = Objects.requireNonNullElseGet(info.end, SchedulerXml.End::new);
        boolean continuous = info.type.equals("CONTINUOUS");
        try {
            return new Schedule(
                    null,
                    !continuous && options.type.equals("RECURRING") ? period(options.period, findings) : null,
                    !continuous && options.type.equals("CUSTOM") && options.custom != null
                            ? repeat(options.custom, findings)
                            : null,
                    null,
                    continuous,
                    info.type.equals("ONSERVERINIT"),
                    null,
                    info.start == null ? null : time(info.start.date, info.start.time),
                    end.type.equals("ENDON") ? time(end.on.split(" ", 2)[0], "23:59") : null,
                    end.type.equals("ENDAFTER") ? findings.size("ENDAFTER", end.after) : 0,
                    Schedule.Missed.SKIP,
                    true,
                    Map.of());
        } catch (DateTimeException | IllegalArgumentException wrong) {
            findings.note("its schedule cannot be read, so it runs on demand: " + wrong.getMessage());
            return null;
        }
    }

    /** As {@code YYYY-MM-DD HH24:MI}. */
    static String time(String date, String time) {
        return LocalDateTime.parse(date.strip() + " " + (time.isBlank() ? "0:0" : time.strip()), EXPORTED)
                .format(NATIVE);
    }

    /** Null if it has no length. */
    static @Nullable String period(SchedulerXml.@Nullable Period period, Findings findings) {
        if (period == null || Values.yes(period.once)) {
            return null;
        }
        return Values.orNull(part(period.days, "d", findings)
                + part(period.hours, "h", findings)
                + part(period.minutes, "m", findings));
    }

    private static String part(String count, String unit, Findings findings) {
        long number = findings.number("a period", count);
        return number == 0 ? "" : number + unit;
    }

    private static Schedule.Repeat repeat(SchedulerXml.Custom custom, Findings findings) {
        SchedulerXml.Repeat repeat = Objects.requireNonNullElseGet(custom.repeat, SchedulerXml.Repeat::new);
        return new Schedule.Repeat(
                findings.size("INTERVAL", repeat.interval),
                switch (repeat.type) {
                    case "WEEKLY" -> Schedule.Unit.WEEKS;
                    case "MONTHLY" -> Schedule.Unit.MONTHS;
                    default -> Schedule.Unit.DAYS;
                },
                given(repeat, day -> day.ofWeek).map(DayOfWeek::valueOf).toList(),
                given(repeat, day -> day.ofMonth).map(Integer::valueOf).toList(),
                given(repeat, day -> day.occurrence)
                        .map(week -> WEEKS.getOrDefault(week, 0))
                        .toList(),
                period(custom.daily, findings));
    }

    private static Stream<String> given(SchedulerXml.Repeat repeat, Function<SchedulerXml.Day, String> part) {
        return repeat.days.stream().map(part).filter(text -> !text.isEmpty()).distinct();
    }
}
