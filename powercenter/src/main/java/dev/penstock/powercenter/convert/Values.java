package dev.penstock.powercenter.convert;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How an export writes simple values. */
final class Values {
    private static final Pattern PATH_AFTER_VARIABLE =
            Pattern.compile("(?i)\\$(?:PM\\w*Dir|Param\\w*+)(?:\\\\[\\w.$*-]++)++");

    private Values() {}

    static boolean yes(String text) {
        return text.equalsIgnoreCase("YES") || text.equalsIgnoreCase("TRUE") || text.equals("1");
    }

    static boolean no(String text) {
        return text.equalsIgnoreCase("NO");
    }

    static @Nullable String orNull(String text) {
        return text.isBlank() ? null : text;
    }

    /** An expression or SQL, with line feeds alone so that it reads well in YAML and in a diff. */
    static @Nullable String code(String text) {
        return orNull(text.replace("\r\n", "\n").stripTrailing());
    }

    /** A Windows client writes backslashes after a folder's variable, as in {@code $PMRootDir\bin}, whatever the server is. */
    static @Nullable String command(String text) {
        return code(PATH_AFTER_VARIABLE
                .matcher(text)
                .replaceAll(path -> Matcher.quoteReplacement(path.group().replace('\\', '/'))));
    }

    /** An expression that is empty, or is all comments, stands for {@code otherwise}. */
    static String expression(String text, String otherwise) {
        String code = code(text);
        if (code == null) {
            return otherwise;
        }
        return code.lines().allMatch(line -> line.matches("\\s*((--|//).*)?")) ? code + "\n" + otherwise : code;
    }

    static String lower(String text) {
        return text.strip().toLowerCase(Locale.ROOT);
    }

    /** A connection's name, without the type that may stand before it. */
    static @Nullable String connection(String text) {
        return orNull(text.replaceFirst("(?i)^(Relational|Application):", "").strip());
    }

    /** Sorts stably by a number that is kept as text. */
    static <T> List<T> inOrder(List<T> things, Function<T, String> order) {
        return things.stream()
                .sorted(Comparator.comparing(
                        order, Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder())))
                .toList();
    }
}
