package dev.penstock.server.runs;

import dev.penstock.connectors.file.Grants;
import dev.penstock.model.catalog.Catalog;
import dev.penstock.model.text.Json;
import dev.penstock.server.Backend;
import dev.penstock.server.openapi.Streams;
import dev.penstock.server.security.Caller;
import dev.penstock.server.security.Roles;
import dev.penstock.service.history.RunEvent;
import dev.penstock.service.recording.CommandRun;
import dev.penstock.service.run.Starter;
import dev.penstock.service.workflow.Run;
import jakarta.annotation.security.RolesAllowed;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.StreamingOutput;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** Runs the definitions that `penstock run` has read, with the rights that the command itself would have had. */
@Path("command-runs")
@RequestScoped
public class CommandRunResource {
    private static final int PROGRESS_MILLIS = 250;

    @Inject
    Backend backend;

    @Inject
    Caller caller;

    @POST
    @Produces("application/x-ndjson")
    @Streams(RunEvent.class)
    @RolesAllowed(Roles.ADMIN)
    public Response runForCommand(CommandRun call) {
        caller.note(call.what().folder() + "/" + call.what().definition().name());
        BlockingQueue<RunEvent> events = new LinkedBlockingQueue<>();
        AtomicLong id = new AtomicLong();
        Runnable unfollow = backend.runner.follow(event -> {
            if (event instanceof RunEvent.Logged && (id.get() == 0 || id.get() == event.runId())) {
                events.add(event);
            }
        });
        try {
            Run run = backend.runner.start(
                    new Catalog(call.definitions()),
                    call.what(),
                    call.options(),
                    new Starter(caller.name(), "command", Grants.ALL, java.nio.file.Path.of(call.directory()), null));
            id.set(run.id());
            var _ = run.ended().thenAccept(report -> {
                unfollow.run();
                events.add(new RunEvent.RunChanged(report));
            });
            return Response.ok((StreamingOutput) out -> relay(run, events, out)).build();
        } catch (RuntimeException refused) {
            unfollow.run();
            throw refused;
        }
    }

    /** If the command goes away, its run ends as it would have in the command's own process. */
    private static void relay(Run run, BlockingQueue<RunEvent> events, OutputStream out) {
        try {
            while (true) {
                RunEvent queued = events.poll(PROGRESS_MILLIS, TimeUnit.MILLISECONDS);
                RunEvent event = queued == null ? new RunEvent.RunChanged(run.report()) : queued;
                boolean last = event instanceof RunEvent.RunChanged changed
                        && !changed.run().status().isActive();
                if (event.runId() == run.id() && (queued != null || !last)) {
                    out.write(Json.MAPPER.writerFor(RunEvent.class).writeValueAsBytes(event));
                    out.write('\n');
                    out.flush();
                    if (last) {
                        return;
                    }
                }
            }
        } catch (IOException gone) {
            run.interrupt();
        } catch (InterruptedException shutdown) {
            Thread.currentThread().interrupt();
            run.interrupt();
        }
    }
}
