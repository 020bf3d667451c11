package dev.penstock.server.runs;

import dev.penstock.repository.rights.Right;
import dev.penstock.server.Backend;
import dev.penstock.server.security.Caller;
import dev.penstock.server.security.Roles;
import dev.penstock.service.schedule.Scheduler;
import jakarta.annotation.security.RolesAllowed;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import java.time.Instant;
import java.util.List;

/** The schedules of workflows. A workflow's definition sets its schedule; operators pause it and fill its gaps. */
@Path("schedules")
@RequestScoped
public class ScheduleResource {
    /** The span whose scheduled times each get a run. */
    public record Backfill(Instant from, Instant to) {}

    private static final String ONE = "{folder}/{workflow}";

    @Inject
    Backend backend;

    @Inject
    Caller caller;

    /** The soonest first. */
    @GET
    @RolesAllowed(Roles.VIEWER)
    public List<Scheduler.Entry> listSchedules() {
        return backend.runner.schedules(caller.access());
    }

    @POST
    @Path(ONE + "/pause")
    @RolesAllowed(Roles.OPERATOR)
    public void pauseSchedule(@PathParam("folder") String folder, @PathParam("workflow") String workflow) {
        caller.require(Right.EXECUTE, folder);
        backend.runner.scheduler.pause(folder, workflow);
    }

    @POST
    @Path(ONE + "/resume")
    @RolesAllowed(Roles.OPERATOR)
    public void resumeSchedule(@PathParam("folder") String folder, @PathParam("workflow") String workflow) {
        caller.require(Right.EXECUTE, folder);
        backend.runner.scheduler.resume(folder, workflow);
    }

    @POST
    @Path(ONE + "/backfill")
    @RolesAllowed(Roles.OPERATOR)
    public void backfillSchedule(
            @PathParam("folder") String folder, @PathParam("workflow") String workflow, Backfill span) {
        caller.require(Right.EXECUTE, folder);
        caller.note(span.from() + " to " + span.to());
        backend.runner.scheduler.backfill(folder, workflow, span.from(), span.to());
    }
}
