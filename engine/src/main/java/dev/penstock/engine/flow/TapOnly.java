package dev.penstock.engine.flow;

/** Stands in for a writer: it hands the rows to a tap, and counts them as written. */
public record TapOnly(Worker tap) implements Operator {
    public static final TapOnly DISCARDING = new TapOnly((batch, out) -> {});

    @Override
    public Need need() {
        return Need.ANY_ROWS;
    }

    @Override
    public Worker worker(int input) {
        return (batch, out) -> {
            tap.process(batch, out);
            out.count(Count.OUT, batch.size());
        };
    }
}
