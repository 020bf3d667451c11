package dev.penstock.expression.function;

import dev.penstock.expression.Settings;
import dev.penstock.expression.function.Scalar.Scratch;
import dev.penstock.expression.value.DateFormat;
import dev.penstock.expression.value.DateTime;
import dev.penstock.expression.value.Text;
import java.time.LocalDateTime;

/** Functions of dates. */
public final class Dates {
    private Dates() {}

    @Scalar(
            name = "TO_DATE",
            doc = "The date that the text spells in the format.",
            examples = {
                "TO_DATE('08/06/2021', 'DD/MM/YYYY') => 2021-06-08 00:00:00",
                "TO_DATE('31/02/2021', 'DD/MM/YYYY') fails INVALID_DATE"
            })
    public static DateTime toDate(@Scratch DateTime out, Text text, DateFormat format) {
        return format.parse(text, out);
    }

    @Scalar(
            name = "TO_CHAR",
            doc = "The date as text in the format.",
            examples = {"TO_CHAR(TO_DATE('2021-06-08', 'ISO'), 'YYYYMMDD') => 20210608"})
    public static Text toChar(@Scratch Text out, DateTime date, DateFormat format) {
        return format.format(date, out.clear());
    }

    @Scalar(
            name = "TRUNC",
            doc = "The date without its time of day.",
            examples = {"TRUNC(TO_DATE('2021-06-08 10:00:00', 'ISO')) => 2021-06-08 00:00:00"})
    public static DateTime trunc(@Scratch DateTime out, DateTime date) {
        return out.set(date.day() * DateTime.DAY, 0);
    }

    @Scalar(name = "now", varies = true)
    public static DateTime now(@Scratch DateTime out, Settings settings) {
        return out.set(LocalDateTime.now(settings.clock()).withNano(0));
    }
}
