package dev.penstock.monitor.run;

import java.util.List;

/** A run and its tasks. */
public record RunDetail(Run run, List<TaskRun> tasks) {}
