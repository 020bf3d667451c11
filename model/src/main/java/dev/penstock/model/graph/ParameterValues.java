package dev.penstock.model.graph;

import dev.penstock.expression.Settings;
import dev.penstock.expression.Type;
import dev.penstock.expression.check.Converter;
import dev.penstock.expression.check.Term;
import dev.penstock.expression.compile.Evaluation;
import dev.penstock.expression.error.Failure;
import dev.penstock.expression.error.RowError;
import dev.penstock.expression.value.DateFormat;
import dev.penstock.expression.value.DateTime;
import dev.penstock.expression.value.Text;
import dev.penstock.model.Parameter;
import java.util.List;
import java.util.stream.Stream;

/** Turns the text of a parameter into its value. */
public final class ParameterValues {
    /** What parameter files use, beside ISO and the session's format. */
    private static final List<String> DATE_FORMATS = List.of("MM/DD/YYYY HH24:MI:SS.NS", "MM/DD/RR HH24:MI:SS.NS");

    private ParameterValues() {}

    /** @throws Failure that names the parameter, if the text is not of its type */
    public static Term.Constant of(Parameter parameter, String text, Settings settings) {
        Type type = settings.held(parameter.type());
        Term given = type.kind().isTime() ? date(text, settings) : Term.Constant.of(text);
        try {
            return Evaluation.of(new Converter(settings).convert(given, type, Converter.Digits.GUARDED), settings);
        } catch (RowError wrong) {
            throw Failure.user("Parameter " + parameter.name() + ": " + wrong.getMessage() + ": '" + text + "'");
        }
    }

    /** What PowerCenter gives a parameter that has no value anywhere. */
    public static Term.Constant empty(Parameter parameter, Settings settings) {
        Type type = settings.held(parameter.type());
        return type.kind().isTime()
                ? new Term.Constant(type, new DateTime().set(DateTime.epochDay(1753, 1, 1) * DateTime.DAY, 0))
                : Term.Constant.empty(type);
    }

    /** The text itself if no format reads it. A session in ISO takes no format in which day and month could swap. */
    private static Term date(String text, Settings settings) {
        Text written = Text.of(text);
        DateTime date = new DateTime();
        boolean read = Stream.concat(
                        Stream.of(DateFormat.ISO, settings.dateFormat()),
                        settings.dateFormat().startsWith("MM") ? DATE_FORMATS.stream() : Stream.empty())
                .anyMatch(format ->
                        DateFormat.of(format).withOptionalTime().tryParse(written.bytes, 0, written.end, date));
        return read ? new Term.Constant(Type.DATETIME, date) : Term.Constant.of(text);
    }
}
