package dev.penstock.expression.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The arithmetic that turns values into digits and back, against the JDK's. */
class DigitsTest {
    @Test
    void everyDayAndEverySecondIsWrittenAndReadInEachKindOfFormat() {
        DateTime time = new DateTime();
        DateTime read = new DateTime();
        Text text = new Text();
        List<DateFormat> formats = List.of(DateFormat.of(DateFormat.ISO), DateFormat.of("YYYY-MM-DD HH24:MI:SS"));
        for (long day = DateTime.MIN / DateTime.DAY; day <= DateTime.MAX / DateTime.DAY; day++) {
            LocalDateTime expected =
                    LocalDate.ofEpochDay(day).atStartOfDay().plusSeconds(Math.floorMod(day * 7, 86_400));
            int number = expected.getYear() * 10_000 + expected.getMonthValue() * 100 + expected.getDayOfMonth();
            boolean right = DateTime.civil(day) == number
                    && DateTime.epochDay(expected.getYear(), expected.getMonthValue(), expected.getDayOfMonth()) == day;
            for (int i = 0; day % 11 == 0 && i < formats.size(); i++) {
                formats.get(i).format(time.set(expected), text.clear());
                right &= LocalDateTime.parse(text.toString().replace(' ', 'T')).equals(expected)
                        && formats.get(i).parse(text, read).micros == time.micros;
            }
            if (!right) {
                throw new AssertionError(expected + " is " + text);
            }
        }
    }

    @Test
    void aDateWithAnyDigitSpoiledIsNone() {
        for (String pattern : List.of(DateFormat.ISO, "YYYY-MM-DD HH24:MI:SS")) {
            for (int at : new int[] {0, 1, 2, 3, 5, 6, 8, 9, 11, 12, 14, 15, 17, 18}) {
                // In the place of a second digit, the others would be a separator after a number of one digit.
                for (char wrong : (at > 3 && at % 3 == 0 ? "x" : "x:/\u0080").toCharArray()) {
                    byte[] bytes = "2021-11-11 11:11:11      ".getBytes(StandardCharsets.US_ASCII);
                    bytes[at] = (byte) wrong;
                    assertThat(DateFormat.of(pattern).tryParse(bytes, 0, 19, new DateTime()))
                            .as("%s at %s", wrong, at)
                            .isFalse();
                }
            }
        }
    }

    @Test
    void numbersOfEveryLengthAndScaleAreWritten() {
        Random random = new Random(1);
        for (int i = 0; i < 50_000; i++) {
            long unscaled = i % 5 == 0
                    ? Decimal.ten(random.nextInt(12)) - random.nextInt(2)
                    : random.nextLong() >> random.nextInt(64);
            int scale = random.nextInt(10);
            assertThat(NumberText.append(unscaled, scale, new Text().clear()))
                    .hasToString(BigDecimal.valueOf(unscaled, scale).toPlainString());
        }
    }
}
