package dev.penstock.monitor.log;

import java.time.Instant;

/**
 * One entry of a log. In the file it is one line of four fields between tabs, the first being the level's initial.
 *
 * @param offset where it starts in the file
 * @param task empty for the workflow's own lines
 */
public record LogLine(long offset, Instant time, Level level, String task, String message) {
    static final String INITIALS = "DIWE";

    static String encode(Instant time, Level level, String task, String message) {
        return INITIALS.charAt(level.ordinal()) + "\t" + time.toEpochMilli() + "\t" + escape(task) + "\t"
                + escape(message) + "\n";
    }

    /** Line ends and tabs become other control characters, so that a message cannot forge an entry. */
    static String escape(String text) {
        return text.replace('\n', '\u001e').replace('\t', '\u001f');
    }

    private static String unescape(String text) {
        return text.replace('\u001e', '\n').replace('\u001f', '\t');
    }

    static LogLine decode(long offset, String line) {
        String[] fields = line.split("\t", 4);
        return new LogLine(
                offset,
                Instant.ofEpochMilli(Long.parseLong(fields[1])),
                Level.values()[INITIALS.indexOf(line.charAt(0))],
                unescape(fields[2]),
                unescape(fields[3]));
    }

    /** For people and terminals: later lines of the message are indented, and control characters are shown. */
    public String text() {
        StringBuilder text = new StringBuilder(time + " " + level + " ");
        (task.isEmpty() ? message : "[" + task + "] " + message).chars().forEach(c -> {
            if (c == '\n') {
                text.append("\n    ");
            } else {
                text.append(Character.isISOControl(c) && c != '\t' ? '\uFFFD' : (char) c);
            }
        });
        return text.toString();
    }
}
