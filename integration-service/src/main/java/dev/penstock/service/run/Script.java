package dev.penstock.service.run;

import dev.penstock.expression.error.Failure;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A shell command whose parameters have become shell variables. The shell never parses a variable's value, so no value
 * can change what the command does.
 */
public final class Script implements Parameters.Parts {
    private static final char OUTSIDE = '\0';
    private static final char ARITHMETIC = '\1';
    private static final char COMMENT = '\n';

    private final StringBuilder text = new StringBuilder();
    private final Map<String, String> variables = new LinkedHashMap<>();

    /** What closes each quote, substitution or comment that is open, innermost first. */
    private final Deque<Character> open = new ArrayDeque<>(List.of(OUTSIDE));

    private Script() {}

    public static Script of(String command, Parameters parameters) {
        Script script = new Script();
        parameters.split(command, script);
        return script;
    }

    /** A value as an admin's grant sees it: its quotes and operators do nothing, and so can match none in the grant. */
    static String inert(String value) {
        return value.replaceAll("[^\\p{L}\\p{N} _.,:=/@%+-]", "_");
    }

    @Override
    public void written(String part) {
        boolean escaped = false;
        for (int i = 0; i < part.length(); i++) {
            char next = part.charAt(i);
            char inside = open.element();
            text.append(next);
            if (escaped) {
                escaped = false;
            } else if (next == inside || (inside == ARITHMETIC && next == ')')) {
                open.pop();
            } else if (inside != '\'' && inside != COMMENT) {
                escaped = next == '\\';
                opens(next, inside);
            }
        }
        // A backslash just before a value would escape the quote that guards it.
        text.append(escaped ? "\\" : "");
    }

    private void opens(char next, char inside) {
        String before = text.substring(Math.max(0, text.length() - 3), text.length() - 1);
        if (next == '(' && (inside == ARITHMETIC || before.equals("$("))) {
            open.push(ARITHMETIC);
        } else if (next == '(' && (inside != '"' || before.endsWith("$"))) {
            open.push(')');
        } else if (next == '`' || (inside != '"' && (next == '"' || next == '\''))) {
            open.push(next);
        } else if (next == '#' && inside != '"' && before.matches("(?s)|.?[\\s;]")) {
            open.push(COMMENT);
        }
    }

    @Override
    public void value(String value) {
        if (value.indexOf('\0') >= 0) {
            throw Failure.data("A value for a command holds the character NUL");
        }
        // Arithmetic is the one place where a shell does read a variable's value as code.
        if (open.element() == ARITHMETIC && !value.matches("-?\\d+")) {
            throw Failure.data("A value inside $((...)) must be a whole number");
        }
        String name = "PENSTOCK_VALUE_" + (variables.size() + 1);
        variables.put(name, value);
        text.append(
                switch (open.element()) {
                    case '"', ARITHMETIC -> "${" + name + "}";
                    case '\'' -> "'\"${" + name + "}\"'";
                    default -> "\"${" + name + "}\"";
                });
    }

    public String text() {
        return text.toString();
    }

    /** With its variables and its folder set in the text itself, for a shell that someone else starts. */
    public String standalone(Path directory) {
        return "cd " + quoted(directory.toString()) + " || exit\n"
                + variables.entrySet().stream()
                        .map(each -> each.getKey() + "=" + quoted(each.getValue()) + "\n")
                        .collect(Collectors.joining())
                + text;
    }

    private static String quoted(String value) {
        return "'" + value.replace("'", "'\\''") + "'";
    }

    /** For the environment of the shell. */
    public Map<String, String> variables() {
        return variables;
    }
}
