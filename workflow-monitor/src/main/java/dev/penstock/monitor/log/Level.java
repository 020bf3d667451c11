package dev.penstock.monitor.log;

/** How much a line of a log matters, least first. */
public enum Level {
    DEBUG,
    INFO,
    WARN,
    ERROR
}
