package dev.penstock.expression.function;

import dev.penstock.expression.error.Failure;
import dev.penstock.expression.function.Scalar.Default;
import dev.penstock.expression.function.Scalar.Scratch;
import dev.penstock.expression.regex.Regex;
import dev.penstock.expression.regex.Search;
import dev.penstock.expression.value.Text;
import org.jspecify.annotations.Nullable;

/** The functions of regular expressions. */
public final class Patterns {
    private Patterns() {}

    @Scalar(
            name = "REG_MATCH",
            doc = "Whether the whole text fits the pattern.",
            examples = {"REG_MATCH('AB-1234', '[[:upper:]]{2}-\\d{4}') => 1", "REG_MATCH('id 12', '\\d+') => 0"})
    public static boolean match(@Scratch Search search, Text text, Regex pattern) {
        return search.start(pattern, text).find(Search.Span.WHOLE);
    }

    @Scalar(
            name = "REG_EXTRACT",
            doc =
                    "What a group of the pattern matched, or NULL. Group 0 is the whole match. The pattern is tried on the whole text and then on its start; with `fromStart` 0 it is sought anywhere.",
            examples = {
                "REG_EXTRACT('red,grün', '(\\w+),(.+)', 2) => grün",
                "REG_EXTRACT('id 12', '(\\d+)') => NULL",
                "REG_EXTRACT('id 12', '(\\d+)', 1, 0) => 12"
            })
    public static @Nullable Text extract(
            @Scratch Text out,
            @Scratch Search search,
            Text text,
            Regex pattern,
            @Default("1") long group,
            @Default("1") boolean fromStart) {
        if (group < 0 || group > search.start(pattern, text).groups()) {
            throw Failure.user("REG_EXTRACT asks for group " + group + ", which its pattern does not have");
        }
        boolean found = fromStart
                ? search.find(Search.Span.WHOLE) || search.find(Search.Span.AT_START)
                : search.find(Search.Span.NEXT);
        return found && search.start((int) group) >= 0
                ? search.appendTo(out.clear(), search.start((int) group), search.end((int) group))
                : null;
    }

    @Scalar(
            name = "REG_REPLACE",
            doc =
                    "The text with the matches replaced: all, or the first `count`. In the replacement, `$1` is a group and `\\$` a dollar sign.",
            examples = {
                "REG_REPLACE('a-b-c-d', '-', '+', 2) => a+b+c-d",
                "REG_REPLACE('Doe, Jo', '(\\w+), (\\w+)', '$2 $1') => Jo Doe",
                "REG_REPLACE('ab', 'x*', '-') => -a-b-"
            })
    public static Text replace(
            @Scratch Text out,
            @Scratch Search search,
            Text text,
            Regex pattern,
            Text replacement,
            @Default("-1") long count) {
        search.start(pattern, text);
        out.clear();
        int copied = 0;
        for (long done = 0; done != count && search.find(Search.Span.NEXT); done++) {
            search.appendTo(out, copied, search.start(0));
            expand(replacement, search, out);
            copied = search.end(0);
        }
        return search.appendTo(out, copied, search.length());
    }

    private static void expand(Text replacement, Search search, Text out) {
        byte[] bytes = replacement.bytes;
        for (int at = replacement.start; at < replacement.end; at++) {
            int next = at + 1 < replacement.end ? bytes[at + 1] : -1;
            if (bytes[at] == '$' && next >= '0' && next <= '0' + Math.min(9, search.groups())) {
                int group = bytes[++at] - '0';
                int digit = at + 1 < replacement.end ? bytes[at + 1] - '0' : -1;
                if (group > 0 && digit >= 0 && digit <= 9 && group * 10 + digit <= search.groups()) {
                    group = group * 10 + digit;
                    at++;
                }
                if (search.start(group) >= 0) {
                    search.appendTo(out, search.start(group), search.end(group));
                }
            } else {
                out.appendByte(bytes[at] == '\\' && (next == '$' || next == '\\') ? bytes[++at] : bytes[at]);
            }
        }
    }
}
