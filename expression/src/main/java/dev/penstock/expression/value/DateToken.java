package dev.penstock.expression.value;

import dev.penstock.expression.error.RowError;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** The parts of a date format. A token comes before those that it starts with. */
enum DateToken {
    YYYY(4),
    YYY(3),
    YY(2),
    Y(1),
    RRRR(4),
    RR(2),
    MONTH(0),
    MON(0),
    MM(2),
    MI(2),
    MS(3),
    DAY(0),
    DY(0),
    DDD(3),
    DD(2),
    D(1),
    HH24(2),
    HH12(2),
    HH(2),
    SSSSS(5),
    SS(2),
    US(6),
    NS(9),
    AM(0),
    PM(0),
    A_M_(0),
    P_M_(0),
    WW(2),
    W(1),
    Q(1),
    J(7),
    /** One character between parts. When reading, any other such character will do. */
    SEPARATOR(0),
    QUOTED(0);

    /** The day number that J gives to 1970-01-01. */
    static final int JULIAN_EPOCH = 2_440_588;

    static final List<String> MONTHS = List.of(
            "January",
            "February",
            "March",
            "April",
            "May",
            "June",
            "July",
            "August",
            "September",
            "October",
            "November",
            "December");
    static final List<String> DAYS =
            List.of("Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday");

    /** Digits, or 0 for a part that is no number. */
    final int width;

    DateToken(int width) {
        this.width = width;
    }

    /** A token in a format, with its text if it is a literal. */
    @SuppressWarnings("ArrayRecordComponent")
    record Part(DateToken token, byte[] literal) {}

    boolean isLiteral() {
        return this == SEPARATOR || this == QUOTED;
    }

    boolean isFraction() {
        return this == MS || this == US || this == NS;
    }

    boolean isTimeOfDay() {
        return switch (this) {
            case HH24, HH12, HH, MI, SSSSS, SS, MS, US, NS, AM, PM, A_M_, P_M_ -> true;
            default -> false;
        };
    }

    static Part[] split(String pattern) {
        List<Part> parts = new ArrayList<>();
        for (int at = 0; at < pattern.length(); ) {
            DateToken token = at(pattern, at);
            int end = switch (token) {
                case QUOTED -> pattern.indexOf('"', at + 1) + 1;
                case SEPARATOR -> pattern.offsetByCodePoints(at, 1);
                default -> at + token.name().length();
            };
            if (end == 0) {
                throw new RowError("INVALID_FORMAT", "The date format has a quote that is not closed", pattern);
            }
            String text = token == QUOTED ? pattern.substring(at + 1, end - 1) : pattern.substring(at, end);
            parts.add(new Part(token, text.getBytes(StandardCharsets.UTF_8)));
            at = end;
        }
        return parts.toArray(Part[]::new);
    }

    private static DateToken at(String pattern, int at) {
        for (DateToken token : values()) {
            String spelled = token.name().replace('_', '.');
            if (!token.isLiteral() && pattern.regionMatches(true, at, spelled, 0, spelled.length())) {
                return token;
            }
        }
        char first = pattern.charAt(at);
        if (first < 128 && first != 'T' && Character.isLetterOrDigit(first)) {
            throw new RowError(
                    "INVALID_FORMAT",
                    "The date format has an unknown part at '" + pattern.substring(at)
                            + "'; put plain text in double quotes",
                    pattern);
        }
        return first == '"' ? QUOTED : SEPARATOR;
    }
}
