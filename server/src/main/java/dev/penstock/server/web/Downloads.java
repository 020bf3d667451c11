package dev.penstock.server.web;

import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.StreamingOutput;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Answers that a browser saves and never shows. */
public final class Downloads {
    /** Text that a spreadsheet would take for a formula. A negative number is none. */
    private static final Pattern FORMULA = Pattern.compile("(?s)(?!-[\\d.]++\\z)\\s*+[=+@-].*");

    private Downloads() {}

    /** For a spreadsheet, in which each value stays text. */
    public static String csvLine(Stream<String> values) {
        return values.map(
                        value -> (FORMULA.matcher(value).matches() ? "\"'" : "\"") + value.replace("\"", "\"\"") + '"')
                .collect(Collectors.joining(",", "", "\r\n"));
    }

    /** @param name made by the server, never from a user's text */
    public static Response of(String name, StreamingOutput content) {
        return Response.ok(content)
                .header("Content-Disposition", "attachment; filename=\"" + name + "\"")
                .build();
    }
}
