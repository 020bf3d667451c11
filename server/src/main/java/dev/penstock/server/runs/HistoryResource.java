package dev.penstock.server.runs;

import dev.penstock.monitor.alert.Alert;
import dev.penstock.monitor.run.History;
import dev.penstock.monitor.run.Run;
import dev.penstock.monitor.run.RunDetail;
import dev.penstock.monitor.run.RunFilter;
import dev.penstock.monitor.run.Status;
import dev.penstock.monitor.run.TaskRun;
import dev.penstock.monitor.run.Trend;
import dev.penstock.repository.rights.Access;
import dev.penstock.repository.rights.Right;
import dev.penstock.server.Backend;
import dev.penstock.server.security.Caller;
import dev.penstock.server.security.Roles;
import dev.penstock.server.web.Queries;
import dev.penstock.service.schedule.Scheduler;
import jakarta.annotation.security.RolesAllowed;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Views across runs. */
@Path("/")
@RequestScoped
public class HistoryResource {
    /**
     * @param failed the workflows whose last run failed
     * @param late missed deadlines, and runs that take longer than an alert rule allows
     * @param next the schedules that are due soonest
     * @param latest each workflow's last run, newest first
     */
    public record Overview(
            List<Run> running, List<Run> failed, List<Alert> late, List<Scheduler.Entry> next, List<Run> latest) {}

    @Inject
    Backend backend;

    @Inject
    Caller caller;

    @Inject
    Runs runs;

    @GET
    @Path("overview")
    @RolesAllowed(Roles.VIEWER)
    public Overview getOverview() {
        Access access = caller.access();
        Predicate<Run> readable = run -> access.may(Right.READ, run.folder());
        History history = backend.monitor.history();
        List<Run> latest = history.latest().stream().filter(readable).toList();
        return new Overview(
                history.running().stream().map(RunDetail::run).filter(readable).toList(),
                latest.stream().filter(run -> run.status().isFailure()).toList(),
                backend.alerts.late().stream()
                        .filter(alert -> access.may(Right.READ, alert.folder()))
                        .toList(),
                backend.runner.schedules(access).stream()
                        .filter(entry -> !entry.paused() && entry.next() != null)
                        .limit(20)
                        .toList(),
                latest);
    }

    /** Those that started from one time up to another, newest first. */
    @GET
    @Path("task-runs")
    @RolesAllowed(Roles.VIEWER)
    public List<TaskRun> listTaskRuns(
            @QueryParam("folder") @Nullable String folder,
            @QueryParam("workflow") @Nullable String workflow,
            @QueryParam("task") @Nullable String task,
            @QueryParam("status") List<Status> statuses,
            @QueryParam("from") @Nullable Instant from,
            @QueryParam("to") @Nullable Instant to,
            @QueryParam("limit") @DefaultValue("100") int limit) {
        return backend
                .monitor
                .history()
                .taskRuns(
                        new RunFilter(runs.folders(folder), workflow, statuses, from, to, null, Queries.limit(limit)),
                        task)
                .stream()
                .map(TaskRun::withoutRows)
                .toList();
    }

    @GET
    @Path("trends/{folder}/{workflow}")
    @RolesAllowed(Roles.VIEWER)
    public Trend getTrend(
            @PathParam("folder") String folder,
            @PathParam("workflow") String workflow,
            @QueryParam("limit") @DefaultValue("60") int limit) {
        caller.require(Right.READ, folder);
        return Trend.of(backend.monitor.history().runs(RunFilter.of(folder, workflow, Queries.limit(limit))));
    }

    @GET
    @Path("metrics")
    @Produces("text/plain; version=0.0.4; charset=utf-8")
    @RolesAllowed(Roles.VIEWER)
    public String getMetrics() {
        Access access = caller.access();
        return backend.metrics.text(folder -> access.may(Right.READ, folder));
    }
}
