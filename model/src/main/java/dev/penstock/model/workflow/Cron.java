package dev.penstock.model.workflow;

import dev.penstock.expression.error.Failure;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The five fields of a cron line. As in Unix, a day counts if either of its two fields names it, unless one is *. */
record Cron(
        BitSet minutes, BitSet hours, BitSet days, boolean lastDay, BitSet months, BitSet weekdays, boolean eitherDay) {
    private static final Map<String, String> WORDS = Map.of(
            "@HOURLY",
            "0 * * * *",
            "@DAILY",
            "0 0 * * *",
            "@WEEKLY",
            "0 0 * * 0",
            "@MONTHLY",
            "0 0 1 * *",
            "@YEARLY",
            "0 0 1 1 *");
    private static final List<String> MONTHS =
            List.of("JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC");
    private static final List<String> WEEKDAYS = List.of("SUN", "MON", "TUE", "WED", "THU", "FRI", "SAT");
    private static final Pattern PART = Pattern.compile("(?:[*?]|(\\w{1,3})(?:-(\\w{1,3}))?)(?:/([1-9]\\d?))?");

    static Cron parse(String line) {
        String upper = line.strip().toUpperCase(Locale.ROOT);
        String[] fields = WORDS.getOrDefault(upper, upper).split("\\s+", -1);
        if (fields.length != 5) {
            throw Failure.user("'" + line + "' is not a cron line; write MINUTE HOUR DAY MONTH WEEKDAY");
        }
        boolean lastDay = fields[2].equals("L");
        BitSet weekdays = field(fields[4], "weekday", 0, 7, WEEKDAYS);
        weekdays.set(7, weekdays.get(0) || weekdays.get(7));
        return new Cron(
                field(fields[0], "minute", 0, 59, List.of()),
                field(fields[1], "hour", 0, 23, List.of()),
                lastDay ? new BitSet() : field(fields[2], "day", 1, 31, List.of()),
                lastDay,
                field(fields[3], "month", 1, 12, MONTHS),
                weekdays,
                !fields[2].matches("[*?].*") && !fields[4].matches("[*?].*"));
    }

    private static BitSet field(String text, String name, int least, int most, List<String> words) {
        ToIntFunction<String> number = word ->
                word.matches("\\d+") ? Integer.parseInt(word) : words.contains(word) ? least + words.indexOf(word) : -1;
        BitSet chosen = new BitSet();
        for (String part : text.split(",", -1)) {
            Matcher range = PART.matcher(part);
            boolean understood = range.matches();
            int from = !understood ? -1 : range.group(1) == null ? least : number.applyAsInt(range.group(1));
            int to = !understood
                    ? -1
                    : range.group(2) != null
                            ? number.applyAsInt(range.group(2))
                            : range.group(1) == null || range.group(3) != null ? most : from;
            // Sunday is both ends of the week.
            to = words.equals(WEEKDAYS) && to == 0 && from > 0 ? most : to;
            if (from < least || to > most || from > to) {
                throw Failure.user("'" + part + "' is no " + name + " of a cron line; use " + least + " to " + most
                        + ", ranges, lists and steps");
            }
            for (int value = from;
                    value <= to;
                    value += range.group(3) == null ? 1 : Integer.parseInt(range.group(3))) {
                chosen.set(value);
            }
        }
        return chosen;
    }

    boolean isOn(LocalDate date) {
        boolean day = days.get(date.getDayOfMonth()) || (lastDay && date.getDayOfMonth() == date.lengthOfMonth());
        boolean weekday = weekdays.get(date.getDayOfWeek().getValue());
        return months.get(date.getMonthValue()) && (eitherDay ? day || weekday : day && weekday);
    }

    List<LocalTime> times() {
        return hours.stream()
                .boxed()
                .flatMap(hour -> minutes.stream().mapToObj(minute -> LocalTime.of(hour, minute)))
                .toList();
    }
}
