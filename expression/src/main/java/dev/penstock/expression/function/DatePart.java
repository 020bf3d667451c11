package dev.penstock.expression.function;

import dev.penstock.expression.error.RowError;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A unit of the calendar or the clock, named by a token of the date formats. */
public enum DatePart {
    YEAR(0, "Y", "YY", "YYY", "YYYY", "RR"),
    MONTH(0, "MM", "MON", "MONTH"),
    DAY(86_400_000_000_000L, "D", "DD", "DDD", "DY", "DAY", "J"),
    HOUR(3_600_000_000_000L, "HH", "HH12", "HH24"),
    MINUTE(60_000_000_000L, "MI"),
    SECOND(1_000_000_000, "SS"),
    MILLISECOND(1_000_000, "MS"),
    MICROSECOND(1000, "US"),
    NANOSECOND(1, "NS");

    /** Its length, or 0 if that varies. */
    final long nanos;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> names;

    DatePart(long nanos, String... names) {
        this.nanos = nanos;
        this.names = List.of(names);
    }

    public static DatePart of(String name) {
        String token = name.strip().toUpperCase(Locale.ROOT);
        return Stream.of(values())
                .filter(part -> part.names.contains(token) || part.name().equals(token))
                .findFirst()
                .orElseThrow(() -> new RowError(
                        "INVALID_FORMAT",
                        "'" + name + "' is not a part of a date; use YYYY, MM, DD, HH, MI, SS, MS, US or NS",
                        name));
    }
}
