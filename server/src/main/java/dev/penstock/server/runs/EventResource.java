package dev.penstock.server.runs;

import dev.penstock.monitor.run.RunDetail;
import dev.penstock.repository.rights.Right;
import dev.penstock.server.Backend;
import dev.penstock.server.openapi.Streams;
import dev.penstock.server.security.Gate;
import dev.penstock.server.security.Roles;
import jakarta.annotation.security.RolesAllowed;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.ClientErrorException;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.sse.Sse;
import jakarta.ws.rs.sse.SseEventSink;
import org.jspecify.annotations.Nullable;

/** Server-Sent Events named "run", whenever a run starts, counts or ends. */
@Path("events")
@RequestScoped
public class EventResource {
    private static final int MOST_WATCHERS = 500;

    @Inject
    Backend backend;

    @Inject
    Runs runs;

    @Inject
    HttpServletRequest request;

    /** @param run only this run, and with its tasks; otherwise all runs, without their tasks */
    @GET
    @Produces("text/event-stream")
    @Streams(RunDetail.class)
    @RolesAllowed(Roles.VIEWER)
    public void watchRuns(@QueryParam("run") @Nullable Long run, @Context SseEventSink sink, @Context Sse sse) {
        if (run != null) {
            runs.require(Right.READ, run);
        }
        if (backend.broadcast.watchers().get() >= MOST_WATCHERS) {
            throw new ClientErrorException("More than " + MOST_WATCHERS + " streams of events are open", 429);
        }
        Thread.ofPlatform()
                .name("watcher")
                .daemon()
                .start(new Watcher(backend, Gate.identity(request), run, sink, sse));
    }
}
