package dev.penstock.engine.batch;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The files and tables that a run's rows come from. A position is one long: which of them, and the row or line there. */
public final class Origins {
    private static final int ROW_BITS = 40;

    private final List<Origin> origins = Collections.synchronizedList(new ArrayList<>(List.of(new Origin("", "row"))));

    /** @param unit what its positions count: "row" or "line" */
    public record Origin(String name, String unit) {}

    /** Gives the position to which a row's number, from 1, is added. */
    public synchronized long register(String name, String unit) {
        origins.add(new Origin(name, unit));
        return (origins.size() - 1L) << ROW_BITS;
    }

    /** In the order of their registering. */
    public synchronized List<Origin> all() {
        return List.copyOf(origins.subList(1, origins.size()));
    }

    public Origin of(long position) {
        return origins.get((int) (position >>> ROW_BITS));
    }

    public static long row(long position) {
        return position & ((1L << ROW_BITS) - 1);
    }
}
