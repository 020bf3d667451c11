package dev.penstock.server.runs;

import dev.penstock.monitor.run.History;
import dev.penstock.monitor.run.RunDetail;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The newest state of the runs that changed lately. Runs only put into it and each watcher takes from it at its own
 * pace, so no watcher, however slow, is ever waited for.
 */
public final class Broadcast {
    private static final int KEPT = 1000;

    /** @param number counts the changes */
    record Update(long number, RunDetail detail) {}

    private final History history;
    private final LinkedHashMap<Long, Update> updates = new LinkedHashMap<>();
    private final AtomicInteger watchers = new AtomicInteger();
    private long count;

    public Broadcast(History history) {
        this.history = history;
    }

    AtomicInteger watchers() {
        return watchers;
    }

    public synchronized void changed(RunDetail detail) {
        Update before = updates.get(detail.run().id());
        if (before == null
                || (before.detail().run().status().isActive()
                        && !before.detail().equals(detail))) {
            updates.putLast(detail.run().id(), new Update(++count, detail));
        }
        if (updates.size() > KEPT) {
            updates.pollFirstEntry();
        }
    }

    /** Reads the live counts once for all watchers. */
    public void refresh() {
        if (watchers.get() > 0) {
            history.running().stream()
                    .filter(detail -> detail.run().status().isActive())
                    .forEach(this::changed);
        }
    }

    synchronized long count() {
        return count;
    }

    synchronized List<Update> after(long number) {
        return updates.sequencedValues().reversed().stream()
                .takeWhile(update -> update.number() > number)
                .toList()
                .reversed();
    }
}
