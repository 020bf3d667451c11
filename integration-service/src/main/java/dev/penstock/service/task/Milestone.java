package dev.penstock.service.task;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A note in the run's journal that a task is about to remove files, without which it could not run again. */
public interface Milestone {
    /** The files that an earlier attempt or run was about to remove, each with its size and time. Empty if there was none. */
    Map<String, @Nullable String> noted();

    void note(Map<String, @Nullable String> files);
}
