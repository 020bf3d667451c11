package dev.penstock.monitor.log;

import java.util.List;

/**
 * Lines of a log, oldest first.
 *
 * @param start ask for the lines before this offset to page back; 0 if there are none
 * @param end ask for the lines after this offset to page on, or to follow a run
 * @param size the log's length in bytes
 */
public record LogPage(List<LogLine> lines, long start, long end, long size) {}
