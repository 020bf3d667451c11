package dev.penstock.monitor;

import dev.penstock.monitor.run.History;
import dev.penstock.monitor.run.Run;
import dev.penstock.monitor.run.RunDetail;
import dev.penstock.monitor.run.Status;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;

/** The state of runs in Prometheus's text format. Counters start at 0 with the server. */
public final class Metrics {
    private record Outcome(String folder, String workflow, Status status) {}

    private final History history;
    private final Map<Outcome, Long> ended = new ConcurrentHashMap<>();

    public Metrics(History history) {
        this.history = history;
    }

    public void count(RunDetail detail) {
        Run run = detail.run();
        if (!run.status().isActive() && !run.dryRun()) {
            ended.merge(new Outcome(run.folder(), run.workflow(), run.status()), 1L, Long::sum);
        }
    }

    /** @param shown tells which folders to include */
    public String text(Predicate<String> shown) {
        StringBuilder text = new StringBuilder();
        List<RunDetail> running = history.running().stream()
                .filter(detail -> shown.test(detail.run().folder()))
                .toList();
        List<Run> last = history.latest().stream()
                .filter(run -> shown.test(run.folder()) && !run.status().isActive())
                .toList();
        single(text, "penstock_runs_running", "Runs that have not ended.", running.size());
        single(
                text,
                "penstock_sessions_queued",
                "Sessions that wait for a slot.",
                running.stream()
                        .flatMap(detail -> detail.tasks().stream())
                        .filter(task -> task.status() == Status.QUEUED)
                        .count());
        head(text, "penstock_runs_total", "counter", "Runs that have ended.");
        ended.forEach((outcome, count) -> {
            if (shown.test(outcome.folder())) {
                text.append("penstock_runs_total{" + labels(outcome.folder(), outcome.workflow()) + ",status=\""
                        + outcome.status() + "\"} " + count + "\n");
            }
        });
        ofLast(
                text,
                last,
                "succeeded",
                "1 if the workflow's last run succeeded.",
                run -> run.status().isSuccess() ? 1 : 0);
        ofLast(
                text,
                last,
                "start_timestamp_seconds",
                "When it started.",
                run -> run.started().getEpochSecond());
        ofLast(
                text,
                last,
                "duration_seconds",
                "How long it took.",
                run -> run.duration(run.started()).toMillis() / 1000.0);
        ofLast(
                text,
                last,
                "rows_read",
                "The rows that it read.",
                run -> run.totals().read());
        ofLast(
                text,
                last,
                "rows_written",
                "The rows that it inserted, updated or deleted.",
                run -> run.totals().written());
        ofLast(text, last, "rows_failed", "Its row errors.", run -> run.totals().errors());
        Runtime jvm = Runtime.getRuntime();
        single(text, "penstock_heap_used_bytes", "Memory in use.", jvm.totalMemory() - jvm.freeMemory());
        single(text, "penstock_heap_max_bytes", "The most that may be used.", jvm.maxMemory());
        single(
                text,
                "process_start_time_seconds",
                "When the server started.",
                ManagementFactory.getRuntimeMXBean().getStartTime() / 1000);
        return text.toString();
    }

    private static void head(StringBuilder text, String name, String type, String help) {
        text.append("# HELP " + name + " " + help + "\n# TYPE " + name + " " + type + "\n");
    }

    private static void single(StringBuilder text, String name, String help, long value) {
        head(text, name, "gauge", help);
        text.append(name + " " + value + "\n");
    }

    private static void ofLast(
            StringBuilder text, List<Run> runs, String what, String help, Function<Run, Number> value) {
        String name = "penstock_last_run_" + what;
        head(text, name, "gauge", help);
        runs.forEach(
                run -> text.append(name + "{" + labels(run.folder(), run.workflow()) + "} " + value.apply(run) + "\n"));
    }

    private static String labels(String folder, String workflow) {
        return "folder=\"" + escape(folder) + "\",workflow=\"" + escape(workflow) + "\"";
    }

    private static String escape(String label) {
        return label.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n");
    }
}
