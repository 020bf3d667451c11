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
    private final StringBuilder text = new StringBuilder();
    private final Map<String, String> variables = new LinkedHashMap<>();

    /** The quotes and command substitutions that are open, innermost first. */
    private final Deque<Character> open = new ArrayDeque<>(List.of(' '));

    private Script() {}

    public static Script of(String command, Parameters parameters) {
        Script script = new Script();
        parameters.split(command, script);
        return script;
    }

    @Override
    public void written(String part) {
        boolean escaped = false;
        for (int i = 0; i < part.length(); i++) {
            char next = part.charAt(i);
            char inside = open.element();
            if (escaped) {
                escaped = false;
            } else if (next == inside && next != ' ') {
                open.pop();
            } else if (inside != '\'') {
                escaped = next == '\\';
                if (next == '(' && (inside != '"' || part.startsWith("$(", i - 1))) {
                    open.push(')');
                } else if (next == '`' || (inside != '"' && (next == '"' || next == '\''))) {
                    open.push(next);
                }
            }
        }
        // A backslash just before a value would escape the quote that guards it.
        text.append(part).append(escaped ? "\\" : "");
    }

    @Override
    public void value(String value) {
        if (value.indexOf('\0') >= 0) {
            throw Failure.data("A value for a command holds the character NUL");
        }
        String name = "PENSTOCK_VALUE_" + (variables.size() + 1);
        variables.put(name, value);
        text.append(
                switch (open.element()) {
                    case '"' -> "${" + name + "}";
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
