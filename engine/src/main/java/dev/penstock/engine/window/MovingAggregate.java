package dev.penstock.engine.window;

import dev.penstock.engine.aggregate.Accumulator;
import dev.penstock.engine.batch.Vector;
import dev.penstock.engine.key.ValueOrder;
import dev.penstock.engine.memory.Spool;
import dev.penstock.expression.Type;
import dev.penstock.expression.function.GroupFunction;
import dev.penstock.model.step.Window;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** An aggregate over a frame that slides through each group. Every row enters it once and leaves it once. */
final class MovingAggregate implements WindowFunction {
    private static final long FAR = 1L << 60;

    private record Candidate(long row, Vector values, int at) {}

    private final GroupFunction function;
    private final Type type;
    private final long from;
    private final long to;
    private final Cursor entering;
    private final Cursor leaving;
    /** For a function that cannot subtract: the values in the frame that may yet be its result, the best first. */
    private final @Nullable Deque<Candidate> candidates;

    private Accumulator accumulator;
    private long start;
    private long end;

    MovingAggregate(GroupFunction function, Type type, Spool values, Window.@Nullable Frame frame) {
        this.function = function;
        this.type = type;
        from = frame == null || frame.from() == null ? -FAR : frame.from();
        to = frame == null || frame.to() == null ? FAR : frame.to();
        entering = new Cursor(values);
        leaving = new Cursor(values);
        accumulator = Accumulator.single(function, type);
        candidates = from == -FAR || accumulator.subtracts() ? null : new ArrayDeque<>();
    }

    @Override
    public void compute(Place place, Vector out, int row) {
        long newStart = Math.clamp(place.row + from, place.groupStart, place.groupEnd);
        long newEnd = Math.clamp(place.row + to + 1, place.groupStart, place.groupEnd);
        if (place.row == place.groupStart) {
            accumulator = Accumulator.single(function, type);

            start = newStart;
            end = newStart;
        } else if (row > 0 && newStart == start && newEnd == end) {
            out.copy(row, out, row - 1);
            return;
        }
        while (end < newEnd) {
            enter(end++);
        }
        if (candidates == null) {
            while (start < newStart) {
                leave(start++);
            }
            accumulator.result(function, 0, out, row);
            return;
        }
        start = newStart;
        while (!candidates.isEmpty() && candidates.getFirst().row() < start) {
            candidates.removeFirst();
        }
        if (candidates.isEmpty()) {
            out.setNull(row);
        } else {
            out.copy(row, candidates.getFirst().values(), candidates.getFirst().at());
        }
    }

    private void enter(long row) {
        int at = entering.seek(row);
        Vector values = entering.values();
        if (values.isNull(at)) {
            return;
        }
        if (candidates == null) {
            accumulator.add(0, values, at, row, 1);
            return;
        }
        while (!candidates.isEmpty()
                && (candidates.getLast().row() < start || beats(values, at, candidates.getLast()))) {
            candidates.removeLast();
        }
        candidates.addLast(new Candidate(row, values, at));
    }

    private boolean beats(Vector values, int at, Candidate earlier) {
        return switch (function) {
            case MIN -> ValueOrder.compare(values, at, earlier.values(), earlier.at()) <= 0;
            case MAX -> ValueOrder.compare(values, at, earlier.values(), earlier.at()) >= 0;
            default -> function == GroupFunction.LAST;
        };
    }

    private void leave(long row) {
        int at = leaving.seek(row);
        if (!leaving.values().isNull(at)) {
            accumulator.add(0, leaving.values(), at, row, -1);
        }
    }
}
