package dev.penstock.monitor.log;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A stretch of a log. Its bytes are searched as Latin-1 text, for which the JDK has vectorised code. */
final class LogBlock {
    private final long offset;
    private final byte[] bytes;
    private final String raw;
    private final int start;
    private final int end;

    LogBlock(long offset, byte[] bytes, boolean startsLog) {
        this.offset = offset;
        this.bytes = bytes;
        raw = new String(bytes, ISO_8859_1);
        end = raw.lastIndexOf('\n') + 1;
        start = startsLog ? 0 : raw.indexOf('\n') + 1;
    }

    long start() {
        return offset + start;
    }

    long end() {
        return offset + end;
    }

    List<LogLine> find(LogFilter filter, int limit) {
        String search = filter.search().toLowerCase(Locale.ROOT);
        String task = filter.task();
        String clue = clue(LogLine.escape(search.isEmpty() && task != null ? task : search));
        String folded = clue.isEmpty() ? raw : folded();
        boolean foreign = search.chars().anyMatch(c -> c > 127);
        List<LogLine> found = new ArrayList<>();
        for (int at = start; found.size() < limit; ) {
            int hit = folded.indexOf(clue, at);
            if (hit < 0 || hit >= end) {
                break;
            }
            int from = raw.lastIndexOf('\n', hit - 1) + 1;
            int to = raw.indexOf('\n', hit);
            at = to + 1;
            if (LogLine.INITIALS.indexOf(bytes[from]) >= filter.level().ordinal() && !(foreign && ascii(from, to))) {
                LogLine line = LogLine.decode(offset + from, new String(bytes, from, to - from, UTF_8));
                if ((task == null || line.task().equalsIgnoreCase(task))
                        && (search.isEmpty() || holds(line.message(), search) || holds(line.task(), search))) {
                    found.add(line);
                }
            }
        }
        return found;
    }

    private static boolean holds(String text, String search) {
        return text.toLowerCase(Locale.ROOT).contains(search);
    }

    /** The longest ASCII part, folded like the block: a line without it cannot match. */
    private static String clue(String text) {
        byte[] longest = Stream.of(text.split("[^\\x00-\\x7f]+"))
                .max(Comparator.comparing(String::length))
                .orElse("")
                .getBytes(ISO_8859_1);
        return fold(longest);
    }

    private String folded() {
        return fold(bytes.clone());
    }

    /** Setting one bit makes the two cases of an ASCII letter equal, and a few other bytes too. */
    private static String fold(byte[] text) {
        for (int i = 0; i < text.length; i++) {
            text[i] |= 0x20;
        }
        return new String(text, ISO_8859_1);
    }

    private boolean ascii(int from, int to) {
        int bits = 0;
        for (int i = from; i < to; i++) {
            bits |= bytes[i];
        }
        return bits >= 0;
    }
}
