package dev.penstock.monitor.run;

import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A workflow's recent runs, oldest first, and what is usual for it: the medians of those that succeeded in one go.
 *
 * @param usualSeconds null, like the usual counts, until there are five such runs
 */
public record Trend(
        List<TrendPoint> points,
        @Nullable Double usualSeconds,
        @Nullable Long usualRead,
        @Nullable Long usualWritten) {
    private static final int ENOUGH = 5;
    private static final int RECENT = 30;

    public record TrendPoint(long runId, Instant started, Status status, double seconds, Totals totals) {}

    /** What was usual before this run. */
    public static Trend before(History history, Run run) {
        return of(history.runs(
                new RunFilter(List.of(run.folder()), run.workflow(), List.of(), null, null, run.id(), RECENT)));
    }

    public static Trend of(List<Run> newestFirst) {
        List<Run> ended = newestFirst.reversed().stream()
                .filter(run -> !run.dryRun() && !run.status().isActive())
                .toList();
        List<TrendPoint> clean = ended.stream()
                .filter(run -> run.status().isSuccess() && run.recovers() == null)
                .map(Trend::point)
                .toList();
        return new Trend(
                ended.stream().map(Trend::point).toList(),
                median(clean, TrendPoint::seconds),
                median(clean, point -> point.totals().read()),
                median(clean, point -> point.totals().written()));
    }

    private static TrendPoint point(Run run) {
        return new TrendPoint(
                run.id(),
                run.started(),
                run.status(),
                run.duration(run.started()).toMillis() / 1000.0,
                run.totals());
    }

    private static <T extends Comparable<T>> @Nullable T median(
            List<TrendPoint> points, Function<TrendPoint, T> value) {
        return points.size() < ENOUGH
                ? null
                : points.stream().map(value).sorted().toList().get(points.size() / 2);
    }
}
