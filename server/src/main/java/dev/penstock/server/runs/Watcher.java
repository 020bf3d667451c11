package dev.penstock.server.runs;

import dev.penstock.model.text.Json;
import dev.penstock.monitor.run.History;
import dev.penstock.monitor.run.RunDetail;
import dev.penstock.repository.rights.Access;
import dev.penstock.repository.rights.Right;
import dev.penstock.server.Backend;
import jakarta.ws.rs.sse.Sse;
import jakarta.ws.rs.sse.SseEventSink;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Feeds one stream of events until its reader has gone, or its login or token has ended. */
record Watcher(
        Backend backend,
        Supplier<Optional<Access>> identity,
        @Nullable Long only,
        SseEventSink sink,
        Sse sse) implements Runnable {
    private static final Duration PAUSE = Duration.ofMillis(250);
    private static final int PAUSES_PER_HEARTBEAT = 20;

    @Override
    public void run() {
        backend.broadcast.watchers().incrementAndGet();
        try (sink) {
            watch();
        } catch (IOException | CompletionException | IllegalStateException gone) {
            // Only a write can find out that the reader has left.
        } finally {
            backend.broadcast.watchers().decrementAndGet();
        }
    }

    private void watch() {
        long seen = backend.broadcast.count();
        Access access = identity.get().orElse(null);
        if (access != null) {
            History history = backend.monitor.history();
            for (RunDetail detail : only == null ? history.running() : List.of(history.detail(only))) {
                send(access, detail);
            }
        }
        for (int pauses = 0; access != null && !sink.isClosed(); pauses++) {
            for (Broadcast.Update update : backend.broadcast.after(seen)) {
                send(access, update.detail());
                seen = update.number();
            }
            if (pauses % PAUSES_PER_HEARTBEAT == 0) {
                sink.send(sse.newEventBuilder().comment("alive").build())
                        .toCompletableFuture()
                        .join();
                access = identity.get().orElse(null);
            }
            LockSupport.parkNanos(PAUSE.toNanos());
        }
    }

    private void send(Access access, RunDetail detail) {
        if ((only == null || only == detail.run().id())
                && access.may(Right.READ, detail.run().folder())) {
            RunDetail shown = only == null ? new RunDetail(detail.run(), List.of()) : detail.withoutRows();
            sink.send(sse.newEvent("run", Json.MAPPER.writeValueAsString(shown)))
                    .toCompletableFuture()
                    .join();
        }
    }
}
