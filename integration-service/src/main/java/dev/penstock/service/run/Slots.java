package dev.penstock.service.run;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;

/** Limits how many sessions run at once. The others wait, first come first served. */
public final class Slots {
    private final Deque<CompletableFuture<Boolean>> waiting = new ArrayDeque<>();
    private int free;

    public Slots(int count) {
        free = count;
    }

    /** @param queued called if there is a wait */
    public void take(Cancellation cancellation, Runnable queued) {
        CompletableFuture<Boolean> turn = new CompletableFuture<>();
        synchronized (this) {
            if (free > 0) {
                free--;
                return;
            }
            waiting.add(turn);
        }
        queued.run();
        Cancellation.Registration listening = cancellation.onCancel(() -> turn.complete(false));
        try (listening) {
            if (!turn.join()) {
                cancellation.requireRunning();
            }
        }
    }

    public synchronized void release() {
        while (!waiting.isEmpty()) {
            if (waiting.remove().complete(true)) {
                return;
            }
        }
        free++;
    }
}
