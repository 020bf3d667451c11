package dev.penstock.model.workflow;

import dev.penstock.expression.error.Failure;
import dev.penstock.model.catalog.Problems;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Lengths of time as definitions write them: {@code 500ms}, {@code 30s}, {@code 1h30m}, {@code 2d}. */
public final class Periods {
    private static final Pattern PART = Pattern.compile("\\G *(\\d{1,9}) *(ms|s|m|h|d)");
    private static final Map<String, ChronoUnit> UNITS = Map.of(
            "ms",
            ChronoUnit.MILLIS,
            "s",
            ChronoUnit.SECONDS,
            "m",
            ChronoUnit.MINUTES,
            "h",
            ChronoUnit.HOURS,
            "d",
            ChronoUnit.DAYS);

    private Periods() {}

    public static Duration parse(String text) {
        Duration total = Duration.ZERO;
        Matcher part = PART.matcher(text);
        int end = -1;
        while (part.find()) {
            total = total.plus(Long.parseLong(part.group(1)), Objects.requireNonNull(UNITS.get(part.group(2))));
            end = part.end();
        }
        if (end != text.length()) {
            throw Failure.user("'" + text + "' is not a period; write it like 30s, 5m, 1h30m or 2d");
        }
        return total;
    }

    static void validate(@Nullable String text, Problems problems) {
        try {
            if (text != null) {
                parse(text);
            }
        } catch (Failure wrong) {
            problems.error(wrong.getMessage());
        }
    }
}
