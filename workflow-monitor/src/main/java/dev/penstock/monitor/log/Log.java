package dev.penstock.monitor.log;

/** The log of a run, as one of its tasks writes to it. Known secrets are masked. */
public record Log(LogWriter writer, String task) {
    public void debug(String message) {
        writer.add(Level.DEBUG, task, message);
    }

    public void info(String message) {
        writer.add(Level.INFO, task, message);
    }

    public void warn(String message) {
        writer.add(Level.WARN, task, message);
    }

    public void error(String message) {
        writer.add(Level.ERROR, task, message);
    }
}
