package dev.penstock.service.workflow;

import dev.penstock.expression.error.Failure;
import dev.penstock.model.Names;
import dev.penstock.model.workflow.EventWaitTask;
import dev.penstock.model.workflow.Task;
import dev.penstock.service.run.Cancellation;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** The events of one running workflow or worklet. */
final class Events {
    private final Set<String> raised = Names.set();
    private final Map<EventWaitTask, CompletableFuture<Boolean>> waits = new IdentityHashMap<>();

    /** Called before any task of the same moment starts, so that a raise beside the wait is never missed. */
    synchronized void expect(EventWaitTask task, boolean recovering) {
        boolean past = (task.pastEvents() || recovering) && raised.contains(task.event());
        waits.put(task, past ? CompletableFuture.completedFuture(true) : new CompletableFuture<>());
    }

    synchronized void raise(String event) {
        raised.add(event);
        waits.forEach((task, wait) -> {
            if (event.equalsIgnoreCase(task.event())) {
                wait.complete(true);
            }
        });
    }

    /** Ends the waits if they are all that is running, since nothing can raise their events any more. */
    synchronized void giveUpIfOnlyWaiting(Collection<Task> running) {
        if (running.stream().map(waits::get).allMatch(wait -> wait != null && !wait.isDone())) {
            waits.values().forEach(wait -> wait.complete(false));
        }
    }

    void await(EventWaitTask task, Cancellation cancellation) {
        CompletableFuture<Boolean> wait;
        synchronized (this) {
            wait = Objects.requireNonNull(waits.get(task));
        }
        Cancellation.Registration listening = cancellation.onCancel(() -> wait.complete(false));
        try (listening) {
            if (!wait.join()) {
                cancellation.requireRunning();
                throw Failure.data("No task that is left can raise the event " + task.event());
            }
        }
    }
}
