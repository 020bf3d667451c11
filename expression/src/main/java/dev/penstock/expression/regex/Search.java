package dev.penstock.expression.regex;

import com.google.re2j.Pattern;
import dev.penstock.expression.error.RowError;
import dev.penstock.expression.value.Text;
import java.util.Objects;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/**
 * Matches for one call site. Backtracking is the faster on most input, so it goes first, with a number of reads that is
 * linear in the text. If it runs out, RE2 takes over; if RE2 cannot, backtracking gets a last, fixed allowance.
 */
public final class Search {
    private static final long READS_PER_CHARACTER = 200;
    private static final long LAST_ALLOWANCE = 20_000_000;

    /** Where a match has to lie. */
    public enum Span {
        WHOLE,
        AT_START,
        NEXT
    }

    private final Subject subject = new Subject();
    private Regex regex = Regex.of("");
    private Matcher backtracking = regex.backtracking.matcher("");
    private com.google.re2j.@Nullable Matcher linear;
    private boolean isLinear;
    private boolean isLastTry;
    private int from;

    public Search start(Regex pattern, Text text) {
        subject.set(text);
        subject.readsLeft = READS_PER_CHARACTER * (subject.length() + 10L);
        if (pattern != regex) {
            regex = pattern;
            backtracking = pattern.backtracking.matcher("");
            linear = null;
        }
        backtracking.reset(subject);
        isLinear = false;
        isLastTry = false;
        from = 0;
        return this;
    }

    public boolean find(Span span) {
        while (from <= subject.length()) {
            try {
                boolean found = isLinear
                        ? findLinear(span)
                        : switch (span) {
                            case WHOLE -> backtracking.matches();
                            case AT_START -> backtracking.lookingAt();
                            case NEXT -> backtracking.find(from);
                        };
                if (found && span == Span.NEXT) {
                    int end = end(0);
                    boolean pair =
                            end == start(0) && end < subject.length() && Character.isHighSurrogate(subject.charAt(end));
                    from = end > start(0) ? end : end + (pair ? 2 : 1);
                }
                return found;
            } catch (Subject.Exhausted | StackOverflowError tooMuch) {
                escalate();
            }
        }
        return false;
    }

    private boolean findLinear(Span span) {
        com.google.re2j.Matcher matcher = Objects.requireNonNull(linear);
        return switch (span) {
            case WHOLE -> matcher.matches();
            case AT_START -> matcher.lookingAt();
            case NEXT -> matcher.find(from);
        };
    }

    private void escalate() {
        if (isLastTry) {
            throw new RowError(
                    "PATTERN_TOO_SLOW",
                    "The pattern takes too long on this text; avoid repeats inside repeats, back references and look-arounds",
                    regex.source);
        }
        isLastTry = true;
        subject.readsLeft = LAST_ALLOWANCE + READS_PER_CHARACTER * subject.length();
        if (linear == null) {
            Pattern pattern = regex.linear();
            linear = pattern == null ? null : pattern.matcher("");
        }
        // Perl's $ also matches before a last line end, and RE2's does not.
        if (linear != null && !(regex.source.contains("$") && subject.endsWithNewline())) {
            linear.reset(subject);
            isLinear = true;
        }
    }

    public int groups() {
        return backtracking.groupCount();
    }

    public int length() {
        return subject.length();
    }

    /** -1 for a group that took no part in the match. */
    public int start(int group) {
        return isLinear ? Objects.requireNonNull(linear).start(group) : backtracking.start(group);
    }

    public int end(int group) {
        return isLinear ? Objects.requireNonNull(linear).end(group) : backtracking.end(group);
    }

    public Text appendTo(Text out, int start, int end) {
        return subject.appendTo(out, start, end);
    }
}
