package dev.penstock.expression.value;

import dev.penstock.expression.error.RowError;
import java.util.ArrayList;
import java.util.List;

/** A date format in PowerCenter's tokens, which reads and writes bytes. Immutable. */
public final class DateFormat {
    /** The name of the format YYYY-MM-DD HH24:MI:SS with a fraction only if there is one. The time may be absent. */
    public static final String ISO = "ISO";

    /** A token comes before those that it starts with. */
    private enum Token {
        YYYY(4),
        MM(2),
        MI(2),
        DD(2),
        HH24(2),
        SS(2),
        MS(3),
        US(6),
        NS(9),
        LITERAL(1),
        FRACTION(0);

        final int width;

        Token(int width) {
            this.width = width;
        }
    }

    private static final DateFormat STANDARD = new DateFormat("YYYY-MM-DD HH24:MI:SS", true);

    private final String pattern;
    private final boolean iso;
    private final Token[] tokens;
    private final byte[] literals;

    private DateFormat(String pattern, boolean iso) {
        this.pattern = pattern;
        this.iso = iso;
        List<Token> found = new ArrayList<>();
        Text between = new Text().clear();
        for (int at = 0; at < pattern.length(); ) {
            Token token = tokenAt(pattern, at);
            found.add(token);
            between.appendByte(pattern.charAt(at));
            at += token == Token.LITERAL ? 1 : token.name().length();
        }
        if (iso) {
            found.add(Token.FRACTION);
        }
        tokens = found.toArray(Token[]::new);
        literals = between.toBytes();
    }

    public static DateFormat of(String pattern) {
        return pattern.equalsIgnoreCase(ISO) ? STANDARD : new DateFormat(pattern, false);
    }

    private static Token tokenAt(String pattern, int at) {
        for (Token token : Token.values()) {
            if (token.compareTo(Token.LITERAL) < 0
                    && pattern.regionMatches(
                            true, at, token.name(), 0, token.name().length())) {
                return token;
            }
        }
        if (Character.isLetterOrDigit(pattern.charAt(at)) || pattern.charAt(at) > 127) {
            throw new RowError(
                    "INVALID_FORMAT",
                    "The date format has an unknown part at '" + pattern.substring(at) + "'",
                    pattern);
        }
        return Token.LITERAL;
    }

    /** Appends the value to {@code out}. */
    public Text format(DateTime value, Text out) {
        byte[] bytes = out.reserve(10L * tokens.length);
        int date = DateTime.civil(value.day());
        int second = (int) (value.microOfDay() / DateTime.SECOND);
        int nano = (int) (value.microOfDay() % DateTime.SECOND) * 1000 + value.nanos;
        int at = out.end;
        for (int i = 0; i < tokens.length; i++) {
            Token token = tokens[i];
            if (token == Token.LITERAL) {
                bytes[at++] = literals[i];
            } else if (token != Token.FRACTION) {
                NumberText.putDigits(bytes, at, token.width, part(token, date, second, nano));
                at += token.width;
            } else if (nano != 0) {
                bytes[at] = '.';
                NumberText.putDigits(bytes, at + 1, 9, nano);
                at += 10;
                while (bytes[at - 1] == '0') {
                    at--;
                }
            }
        }
        out.end = at;
        return out;
    }

    private static int part(Token token, int date, int second, int nano) {
        return switch (token) {
            case YYYY -> date / 10_000;
            case MM -> date / 100 % 100;
            case DD -> date % 100;
            case HH24 -> second / 3600;
            case MI -> second / 60 % 60;
            case SS -> second % 60;
            case MS -> nano / 1_000_000;
            case US -> nano / 1000;
            case NS, FRACTION, LITERAL -> nano;
        };
    }

    public DateTime parse(Text text, DateTime out) {
        if (!tryParse(text.bytes, text.start, text.end, out)) {
            throw new RowError("INVALID_DATE", "The text is not a date in the format " + pattern, text);
        }
        return out;
    }

    public boolean tryParse(byte[] bytes, int from, int to, DateTime out) {
        int year = 1970, month = 1, day = 1, hour = 0, minute = 0, second = 0, nano = 0;
        int at = from;
        for (int i = 0; i < tokens.length && !(iso && at == to && (i == 5 || i == tokens.length - 1)); i++) {
            Token token = tokens[i];
            if (token == Token.LITERAL || token == Token.FRACTION) {
                if (at == to || (bytes[at] >= '0' && bytes[at] <= '9')) {
                    return false;
                }
                at++;
                if (token == Token.LITERAL) {
                    continue;
                }
            }
            int first = at;
            int value = 0;
            for (int limit = Math.min(to, at + (token == Token.FRACTION ? 9 : token.width));
                    at < limit && bytes[at] >= '0' && bytes[at] <= '9';
                    at++) {
                value = value * 10 + bytes[at] - '0';
            }
            boolean mayBeShort = token != Token.YYYY && (i == 0 || tokens[i - 1].width < 2 || token == Token.FRACTION);
            if (at == first || (at - first < token.width && !mayBeShort)) {
                return false;
            }
            switch (token) {
                case YYYY -> year = value;
                case MM -> month = value;
                case DD -> day = value;
                case HH24 -> hour = value;
                case MI -> minute = value;
                case SS -> second = value;
                default -> nano = value * (int) Decimal.ten(9 - (at - first));
            }
        }
        if (at != to
                || year < 1
                || month < 1
                || month > 12
                || day < 1
                || day > DateTime.daysInMonth(year, month)
                || hour > 23
                || minute > 59
                || second > 59) {
            return false;
        }
        long seconds = DateTime.epochDay(year, month, day) * 86_400L + hour * 3600 + minute * 60 + second;
        out.set(seconds * DateTime.SECOND + nano / 1000, nano % 1000);
        return true;
    }

    @Override
    public String toString() {
        return pattern;
    }
}
