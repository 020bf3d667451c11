package dev.penstock.expression.error;

import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;

/** Stands at one port: counts each loss there, and makes it a row error unless the session runs as PowerCenter. */
public final class LossGuard {
    private final boolean asPowerCenter;
    private final AtomicLongArray counts = new AtomicLongArray(Loss.values().length);

    public LossGuard(boolean asPowerCenter) {
        this.asPowerCenter = asPowerCenter;
    }

    public boolean isAsPowerCenter() {
        return asPowerCenter;
    }

    /** Returns only if the caller may go on and lose the data. {@code limit} is what the value had to fit. */
    public void lose(Loss loss, @Nullable Object value, Object limit) {
        counts.incrementAndGet(loss.ordinal());
        if (!asPowerCenter) {
            throw new RowError(loss.name(), loss.cause + " (" + limit + "). " + loss.remedy, value);
        }
    }

    /** Counts losses that were let pass elsewhere. */
    public void add(Loss loss, long amount) {
        counts.addAndGet(loss.ordinal(), amount);
    }

    public Map<Loss, Long> counts() {
        Map<Loss, Long> found = new EnumMap<>(Loss.class);
        for (Loss loss : Loss.values()) {
            if (counts.get(loss.ordinal()) > 0) {
                found.put(loss, counts.get(loss.ordinal()));
            }
        }
        return found;
    }
}
