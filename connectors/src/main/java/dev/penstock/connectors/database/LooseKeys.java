package dev.penstock.connectors.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.penstock.engine.batch.Batch;
import dev.penstock.engine.batch.DecimalVector;
import dev.penstock.engine.batch.DoubleVector;
import dev.penstock.engine.batch.LongVector;
import dev.penstock.engine.batch.TextVector;
import dev.penstock.engine.batch.TimeVector;
import dev.penstock.engine.batch.Vector;
import dev.penstock.expression.value.Decimal;
import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

/** Hashes keys alike if a database may take them for equal. Taking too many for equal only costs time. */
final class LooseKeys {
    private static final long MIX = 0x9E3779B97F4A7C15L;
    private static final Pattern MARKS = Pattern.compile("\\p{M}");

    private LooseKeys() {}

    static long hash(Batch batch, int row, int[] columns) {
        long hash = 0;
        for (int column : columns) {
            hash = Long.rotateLeft((hash + hash(batch.column(column), row)) * MIX, 29);
        }
        return hash;
    }

    private static long hash(Vector column, int row) {
        if (column.isNull(row)) {
            return 0;
        }
        return switch (column) {
            case LongVector longs -> longs.get(row);
            case TimeVector times -> times.micros(row);
            case DoubleVector doubles -> Double.doubleToLongBits(doubles.get(row) + 0.0);
            case DecimalVector decimals ->
                Double.doubleToLongBits(decimals.get(row, new Decimal()).toDouble());
            case TextVector text -> hash(text.bytes(), text.start(row), text.end(row), true);
        };
    }

    /** Collations may ignore case, accents and trailing blanks. */
    private static long hash(byte[] bytes, int from, int to, boolean mayHaveAccents) {
        int end = to;
        while (end > from && bytes[end - 1] == ' ') {
            end--;
        }
        long hash = 1;
        for (int at = from; at < end; at++) {
            if (bytes[at] < 0 && mayHaveAccents) {
                String decomposed =
                        Normalizer.normalize(new String(bytes, from, end - from, UTF_8), Normalizer.Form.NFKD);
                byte[] plain = MARKS.matcher(decomposed)
                        .replaceAll("")
                        .toUpperCase(Locale.ROOT)
                        .getBytes(UTF_8);
                return hash(plain, 0, plain.length, false);
            }
            hash = (hash + (bytes[at] >= 'a' && bytes[at] <= 'z' ? bytes[at] - ('a' - 'A') : bytes[at])) * MIX;
        }
        return hash;
    }
}
