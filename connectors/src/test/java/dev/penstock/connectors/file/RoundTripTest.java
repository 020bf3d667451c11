package dev.penstock.connectors.file;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.expression.value.DateTime;
import dev.penstock.expression.value.NumberText;
import dev.penstock.expression.value.Text;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.TimeZone;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a format writes in one zone and locale, it reads back in another. */
class RoundTripTest {
    private static final String[] PIECES = {
        "a", "Z", "0", " ", ",", ";", ":", "\"", "'", "\\", "\t", "<", "&", "]]>", "=1+1", "é", "東", "😀", "_x0041_",
        "NULL", "\n", "\r\n", "\r"
    };
    private static final List<String> ZONES = List.of("America/New_York", "Pacific/Apia", "Asia/Kathmandu");
    private static final List<String> LOCALES = List.of("tr-TR", "de-DE", "ar-EG", "th-TH-u-nu-thai");
    private final TimeZone zone = TimeZone.getDefault();
    private final Locale locale = Locale.getDefault();

    @TempDir
    Path folder;

    @AfterEach
    void restore() {
        TimeZone.setDefault(zone);
        Locale.setDefault(locale);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "delimited",
                "delimited, delimiter: ';', decimalSeparator: ',', thousandsSeparator: '.', lineEnd: crlf, byteOrderMark: true",
                "delimited, delimiter: '::', quote: \"'\", escape: '\\', nullText: 'NULL', trim: true, header: none",
                "delimited, delimiter: '-', quoting: all, encoding: UTF-16",
                "delimited, delimiter: \"\\t\", quoting: text, encoding: GB18030",
                "fixed-width, records: fixed",
                "fixed-width, unit: characters, records: fixed, encoding: UTF-16LE, header: names",
                "fixed-width, records: variable, decimalSeparator: ','",
                "json",
                "json, lines: true",
                "json, rows: data.items",
                "xml",
                "xml, rows: a/b/c, encoding: ISO-8859-1",
                "excel",
                "parquet",
                "parquet, compression: gzip",
                "parquet, compression: zstd"
            })
    void everyValueSurvives(String format) {
        Random random = new Random(format.hashCode());
        FileJob job = FileJob.of(
                "ID bigint",
                "TITLE string(60)",
                "i integer",
                "small decimal(9,2)",
                "wide decimal(38,10)",
                "x double",
                "day date",
                "moment datetime(6)",
                "utc instant(6) width 28",
                "flag boolean",
                format.contains("characters") ? "data string(6)" : "data binary(3)");
        FileBinding file = FileBinding.of(folder.resolve("file").toString(), FileJob.format(format));
        for (int round = 0; round < 3; round++) {
            String[] rows = Stream.generate(() -> row(random, format))
                    .limit(round * 150L)
                    .toArray(String[]::new);
            move(random);
            assertThat(job.write(file, rows).errors()).isEmpty();
            move(random);
            assertThat(job.batchRows(1 + random.nextInt(40)).read(file)).containsExactly(rows);
        }
    }

    private static void move(Random random) {
        TimeZone.setDefault(TimeZone.getTimeZone(ZONES.get(random.nextInt(ZONES.size()))));
        Locale.setDefault(Locale.forLanguageTag(LOCALES.get(random.nextInt(LOCALES.size()))));
    }

    private static String row(Random random, String format) {
        String text = random.ints(random.nextInt(8), 0, PIECES.length)
                .mapToObj(piece -> PIECES[piece])
                .collect(Collectors.joining());
        byte[] data = new byte[3];
        random.nextBytes(data);
        boolean fixed = format.startsWith("fixed");
        // Padding takes the blanks at the end of a fixed-width text, and its binary fields have no NULL.
        String values = Stream.of(
                        fixed ? text + "." : text,
                        Integer.toString(random.nextInt() >> random.nextInt(32)),
                        BigDecimal.valueOf(random.nextInt(-999_999_999, 999_999_999) >> random.nextInt(30), 2)
                                .toPlainString(),
                        new BigDecimal(
                                        new BigInteger(random.nextInt(126), random)
                                                .multiply(BigInteger.valueOf(random.nextBoolean() ? 1 : -1)),
                                        10)
                                .toPlainString(),
                        NumberText.appendExact(
                                        random.nextGaussian() * Math.pow(10, random.nextInt(-3, 25)),
                                        new Text().clear())
                                .toString(),
                        time(random, DateTime.DAY),
                        time(random, random.nextBoolean() ? 1 : DateTime.SECOND),
                        time(random, 1000),
                        Integer.toString(random.nextInt(2)))
                .map(value -> random.nextInt(8) == 0 ? "~" : value)
                .collect(Collectors.joining("|"));
        return (random.nextLong() >> random.nextInt(64)) + "|" + values + "|"
                + HexFormat.of().formatHex(data);
    }

    private static String time(Random random, long unit) {
        return new DateTime()
                .set(Math.floorDiv(random.nextLong(DateTime.MIN, DateTime.MAX), unit) * unit, 0)
                .toString();
    }
}
