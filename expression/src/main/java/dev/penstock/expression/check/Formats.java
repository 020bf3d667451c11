package dev.penstock.expression.check;

import dev.penstock.expression.Kind;
import dev.penstock.expression.Type;

/** The functions between text and dates, whose format is the session's unless one is given. */
final class Formats {
    private Formats() {}

    @Form(
            signature = "TO_CHAR(value [, format])",
            doc =
                    "The value as text. A format is for dates only. A decimal keeps the zeros of its scale. Binary data is read as UTF-8.",
            examples = {
                "TO_CHAR(12.50) => 12.50",
                "TO_CHAR(TO_DATE('2021-09-08 15:04:05'), 'DY, DD MON YYYY \"at\" HH:MI AM') => Wed, 08 Sep 2021 at 03:04 PM",
                "TO_CHAR(DEC_HEX('6869')) => hi"
            })
    static Term toChar(Arguments arguments) {
        Term value = arguments.require(1, 2).get(0);
        Kind kind = value.type().kind();
        if (arguments.size() == 1) {
            return kind == Kind.BINARY ? arguments.library("readUtf8", value) : arguments.as(0, Type.STRING);
        }
        if (kind.isNumber()) {
            throw arguments
                    .call()
                    .mistake("TO_CHAR takes a format only for a date; shape a number with ROUND, TO_DECIMAL or LPAD");
        }
        return arguments.library("formatDate", arguments.as(0, Type.DATETIME), arguments.get(1));
    }

    @Form(
            signature = "TO_DATE(text [, format])",
            doc =
                    "The date that the text spells. Without a format, the session's is used and the time of day may be absent.",
            examples = {
                "TO_DATE('08/06/2021', 'DD/MM/YYYY') => 2021-06-08 00:00:00",
                "TO_DATE('Oct 21 2021 3:05PM', 'MON DD YYYY HH:MIAM') => 2021-10-21 15:05:00",
                "TO_DATE('31/02/2021', 'DD/MM/YYYY') fails INVALID_DATE"
            })
    static Term toDate(Arguments arguments) {
        return arguments.require(1, 2).size() == 1
                        && arguments.get(0).type().kind().isTime()
                ? arguments.get(0)
                : arguments.library("parseDate", arguments.get(0), format(arguments));
    }

    @Form(
            signature = "IS_DATE(text [, format])",
            doc = "Whether TO_DATE can read the text.",
            examples = {"IS_DATE('2024-02-29') => 1", "IS_DATE('2024117', 'YYYYMMDD') => 0"})
    static Term isDate(Arguments arguments) {
        return arguments.library("isDate", arguments.require(1, 2).get(0), format(arguments));
    }

    private static Term format(Arguments arguments) {
        return arguments.size() == 2
                ? arguments.get(1)
                : new Converter(arguments.checker().settings()).sessionFormat();
    }
}
