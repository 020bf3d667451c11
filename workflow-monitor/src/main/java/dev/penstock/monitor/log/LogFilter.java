package dev.penstock.monitor.log;

import org.jspecify.annotations.Nullable;

/**
 * Which lines of a log to read.
 *
 * @param level the least that is shown
 * @param search text that the task's name or the message holds, in any case; empty for all
 */
public record LogFilter(Level level, @Nullable String task, String search) {
    public static final LogFilter ALL = new LogFilter(Level.DEBUG, null, "");
}
