package dev.penstock.connectors.format;

import dev.penstock.expression.Settings;
import dev.penstock.expression.error.RowError;
import dev.penstock.expression.value.Text;
import dev.penstock.model.file.FileFormat;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How a file spells its numbers. It rewrites them in the one form that the engine reads, and guesses at none. */
public final class NumberForm {
    public static final NumberForm PLAIN = new NumberForm('.', "", Latitude.NONE);
    private static final Pattern GROUPED =
            Pattern.compile("[+-]?[1-9]\\d{0,2}([.,' ])\\d{3}(?:\\1\\d{3})*+(?:([.,])\\d*+)?");
    private static final Pattern EITHER = Pattern.compile("[+-]?[1-9]\\d{0,2}[.,]\\d{3}");
    private final char point;
    private final String thousands;
    private final Latitude latitude;

    /** What is read beyond the declared form. */
    private enum Latitude {
        NONE,
        /** Whatever can mean only one number: brackets, a trailing minus, thousands separators beside a point. */
        CLEAR,
        /** That too, and the decimal separator is unknown. */
        EITHER_POINT
    }

    private NumberForm(char point, String thousands, Latitude latitude) {
        this.point = point;
        this.thousands = thousands;
        this.latitude = latitude;
    }

    /** @param foreign the file is not delimited as its definition expects, so its decimal separator may differ too */
    public static NumberForm of(FileFormat format, Settings settings, boolean foreign) {
        String declared = format.decimalSeparator();
        String thousands = Objects.requireNonNullElse(format.thousandsSeparator(), "");
        boolean unknown = foreign && declared == null && thousands.isEmpty();
        return new NumberForm(
                declared == null ? '.' : declared.charAt(0),
                thousands,
                settings.asPowerCenter() ? Latitude.NONE : unknown ? Latitude.EITHER_POINT : Latitude.CLEAR);
    }

    /** The byte that is sure to be a decimal separator, or 0. */
    byte point() {
        return latitude == Latitude.EITHER_POINT ? 0 : (byte) point;
    }

    /** The field with a point and no thousands separators. What is no number stays none. */
    String plain(String field) {
        String text = field;
        if (latitude != Latitude.NONE) {
            text = text.replace('\u00A0', ' ')
                    .replace('\u202F', ' ')
                    .replace('\u2212', '-')
                    .strip();
            if (text.startsWith("(") && text.endsWith(")")) {
                text = "-" + text.substring(1, text.length() - 1);
            } else if (text.endsWith("-")) {
                text = "-" + text.substring(0, text.length() - 1);
            }
        }
        if (latitude == Latitude.NONE) {
            return withPoint(text.replace(thousands, ""), point);
        }
        boolean grouping =
                text.indexOf(point == '.' ? ',' : '.') >= 0 || text.indexOf(' ') >= 0 || text.indexOf('\'') >= 0;
        if (latitude == Latitude.CLEAR && !grouping) {
            return withPoint(text, point);
        }
        if (EITHER.matcher(text).matches() && thousands.isEmpty()) {
            throw new RowError(
                    "AMBIGUOUS_NUMBER",
                    "The separator may mark decimals or thousands. Set the format's decimalSeparator and thousandsSeparator",
                    field);
        }
        Matcher grouped = GROUPED.matcher(text);
        boolean either = latitude == Latitude.EITHER_POINT;
        if (grouped.matches()
                && !grouped.group(1).equals(grouped.group(2))
                && (either || grouped.group(1).charAt(0) != point)) {
            text = text.replace(grouped.group(1), "");
        }
        return either ? text.replace(',', '.') : withPoint(text, point);
    }

    private static String withPoint(String text, char point) {
        return point == '.' ? text : text.replace('.', '?').replace(point, '.');
    }

    boolean isPlain() {
        return point == '.' && thousands.isEmpty();
    }

    /** Respells the plain number that ends the text. */
    void respell(Text text, int from) {
        int end = from;
        while (end < text.end && text.bytes[end] != '.' && text.bytes[end] != 'e' && text.bytes[end] != 'E') {
            end++;
        }
        if (end < text.end && text.bytes[end] == '.') {
            text.bytes[end] = (byte) point;
        }
        int first = text.bytes[from] == '-' ? from + 1 : from;
        for (int at = end - 3; at > first && !thousands.isEmpty() && text.bytes[first] <= '9'; at -= 3) {
            System.arraycopy(text.reserve(1), at, text.bytes, at + 1, text.end++ - at);
            text.bytes[at] = (byte) thousands.charAt(0);
        }
    }
}
