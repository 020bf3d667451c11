package dev.penstock.expression.value;

import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The fast way for a format whose parts all have a fixed place: YYYY, MM, DD, HH24, MI, SS, a fraction, literals. */
final class DateLayout {
    private final byte[] template;
    private final int[] literals;
    private final int year;
    private final int month;
    private final int day;
    private final int hour;
    private final int minute;
    private final int second;
    private final int fraction;
    private final int fractionWidth;

    private DateLayout(byte[] template, int[] literals, Map<DateToken, Integer> places) {
        this.template = template;
        this.literals = literals;
        year = places.getOrDefault(DateToken.YYYY, -1);
        month = places.getOrDefault(DateToken.MM, -1);
        day = places.getOrDefault(DateToken.DD, -1);
        hour = places.getOrDefault(DateToken.HH24, -1);
        minute = places.getOrDefault(DateToken.MI, -1);
        second = places.getOrDefault(DateToken.SS, -1);
        DateToken last =
                places.keySet().stream().filter(DateToken::isFraction).findAny().orElse(DateToken.NS);
        fraction = places.getOrDefault(last, -1);
        fractionWidth = last.width;
    }

    /** Null if the format has any other part, or one twice. */
    static @Nullable DateLayout of(DateToken.Part[] parts) {
        Set<DateToken> fixed =
                EnumSet.of(DateToken.YYYY, DateToken.MM, DateToken.DD, DateToken.HH24, DateToken.MI, DateToken.SS);
        Map<DateToken, Integer> places = new EnumMap<>(DateToken.class);
        Text template = new Text().clear();
        IntStream.Builder literals = IntStream.builder();
        for (DateToken.Part part : parts) {
            DateToken token = part.token();
            if (token.isLiteral()) {
                IntStream.range(template.end, template.end + part.literal().length)
                        .forEach(literals);
                template.append(part.literal(), 0, part.literal().length);
            } else if (fixed.remove(token)
                    || (token.isFraction() && places.keySet().stream().noneMatch(DateToken::isFraction))) {
                places.put(token, template.end);
                template.append("0".repeat(token.width));
            } else {
                return null;
            }
        }
        return new DateLayout(template.toBytes(), literals.build().toArray(), places);
    }

    Text format(DateTime value, Text out) {
        int at = out.end;
        byte[] bytes = out.append(template, 0, template.length).bytes;
        long epochDay = value.day();
        int date = DateTime.civil(epochDay);
        if (year >= 0) {
            NumberText.putPair(bytes, at + year, date / 1_000_000);
            NumberText.putPair(bytes, at + year + 2, date / 10_000 % 100);
        }
        put(bytes, at, month, date / 100 % 100);
        put(bytes, at, day, date % 100);
        long micros = value.micros - epochDay * DateTime.DAY;
        if (micros != 0 || value.nanos != 0) {
            int seconds = (int) (micros / DateTime.SECOND);
            put(bytes, at, hour, seconds / 3600);
            put(bytes, at, minute, seconds / 60 % 60);
            put(bytes, at, second, seconds % 60);
            if (fraction >= 0) {
                NumberText.putDigits(
                        bytes, at + fraction, fractionWidth, value.nanoOfSecond() / Decimal.ten(9 - fractionWidth));
            }
        }
        return out;
    }

    private static void put(byte[] bytes, int from, int place, int value) {
        if (place >= 0) {
            NumberText.putPair(bytes, from + place, value);
        }
    }

    /** False also for text that only the general reader can judge, such as a month of one digit. */
    boolean tryParse(byte[] bytes, int from, int to, DateTime out) {
        if (to - from != template.length || year < 0) {
            return false;
        }
        for (int place : literals) {
            if (bytes[from + place] != template[place]) {
                return false;
            }
        }
        int century = pair(bytes, from, year, 0);
        int years = pair(bytes, from, year + 2, 0);
        int nano = 0;
        if (fraction >= 0) {
            for (int at = from + fraction; at < from + fraction + fractionWidth; at++) {
                if (bytes[at] < '0' || bytes[at] > '9') {
                    return false;
                }
                nano = nano * 10 + bytes[at] - '0';
            }
            nano *= (int) Decimal.ten(9 - fractionWidth);
        }
        return (century | years) >= 0
                && out.trySet(
                        century * 100L + years,
                        pair(bytes, from, month, 1),
                        pair(bytes, from, day, 1),
                        pair(bytes, from, hour, 0),
                        pair(bytes, from, minute, 0),
                        pair(bytes, from, second, 0),
                        nano);
    }

    /** Negative unless both bytes are digits. */
    private static int pair(byte[] bytes, int from, int place, int absent) {
        if (place < 0) {
            return absent;
        }
        int tens = bytes[from + place] - '0';
        int ones = bytes[from + place + 1] - '0';
        return (tens * 10 + ones) | ((tens | ones | (9 - tens) | (9 - ones)) >> 31);
    }
}
