package dev.penstock.engine.window;

import dev.penstock.engine.batch.DoubleVector;
import dev.penstock.engine.batch.LongVector;
import dev.penstock.engine.batch.Vector;
import dev.penstock.engine.memory.Spool;
import dev.penstock.expression.Settings;
import dev.penstock.expression.check.Term;
import dev.penstock.model.group.GroupCall;
import dev.penstock.model.step.Window;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Computes one call for each row in turn. */
@FunctionalInterface
interface WindowFunction {
    void compute(Place place, Vector out, int row);

    /** @param arguments gives the sorted values of one of the call's terms */
    static WindowFunction of(
            GroupCall call, Window.@Nullable Frame frame, Function<Term, Spool> arguments, Settings settings) {
        return switch (call.function()) {
            case ROW_NUMBER -> whole(place -> place.row - place.groupStart + 1);
            case RANK -> whole(place -> place.tieStart - place.groupStart + 1);
            case DENSE_RANK -> whole(place -> place.denseRank);
            case NTILE -> {
                long buckets = call.amount(settings).longValue();
                yield whole(place -> bucket(place.row - place.groupStart, place.groupEnd - place.groupStart, buckets));
            }
            case PERCENT_RANK ->
                (place, out, row) -> ((DoubleVector) out)
                        .set(
                                row,
                                (place.tieStart - place.groupStart)
                                        / Math.max(1.0, place.groupEnd - place.groupStart - 1.0));
            case CUME_DIST ->
                (place, out, row) -> ((DoubleVector) out)
                        .set(row, (double) (place.tieEnd - place.groupStart) / (place.groupEnd - place.groupStart));
            case LAG -> neighbour(call, -call.amount(settings).longValue(), arguments);
            case LEAD -> neighbour(call, call.amount(settings).longValue(), arguments);
            default -> new MovingAggregate(call.function(), value(call).type(), arguments.apply(value(call)), frame);
        };
    }

    /** The terms whose values the call reads. */
    static List<Term> terms(GroupCall call) {
        return call.function().isAggregate()
                ? List.of(value(call))
                : Stream.of(call.value(), call.fallback())
                        .filter(Objects::nonNull)
                        .toList();
    }

    private static Term value(GroupCall call) {
        return Objects.requireNonNullElse(call.value(), Term.Constant.of(1));
    }

    private static WindowFunction whole(ToLongFunction<Place> number) {
        return (place, out, row) -> ((LongVector) out).set(row, number.applyAsLong(place));
    }

    private static long bucket(long index, long rows, long buckets) {
        long small = rows / buckets;
        long inLarge = rows % buckets * (small + 1);
        return 1 + (index < inLarge ? index / (small + 1) : rows % buckets + (index - inLarge) / small);
    }

    private static WindowFunction neighbour(GroupCall call, long distance, Function<Term, Spool> arguments) {
        Cursor values = new Cursor(arguments.apply(value(call)));
        Term fallback = call.fallback();
        Cursor fallbacks = fallback == null ? null : new Cursor(arguments.apply(fallback));
        return (place, out, row) -> {
            long wanted = place.row + distance;
            boolean inside = wanted >= place.groupStart && wanted < place.groupEnd;
            Cursor cursor = inside ? values : fallbacks;
            if (cursor == null) {
                out.setNull(row);
            } else {
                int at = cursor.seek(inside ? wanted : place.row);
                out.copy(row, cursor.values(), at);
            }
        };
    }
}
