package dev.penstock.service.run;

import dev.penstock.expression.error.Failure;
import dev.penstock.monitor.run.Status;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Tells a run or a task to end early. No thread is ever interrupted, since that closes file channels and embedded
 * databases; whoever waits for something registers how to break the wait off.
 */
public final class Cancellation {
    private final Set<Runnable> listeners = ConcurrentHashMap.newKeySet();
    private final CountDownLatch signal = new CountDownLatch(1);
    private volatile boolean aborted;

    /** Ends a listener's registration. */
    public interface Registration extends AutoCloseable {
        @Override
        void close();
    }

    /** @param abort kill commands, in place of asking them to end */
    public void cancel(boolean abort) {
        if (abort) {
            aborted = true;
        }
        signal.countDown();
        listeners.forEach(Runnable::run);
    }

    public boolean isCancelled() {
        return signal.getCount() == 0;
    }

    public Status status() {
        return aborted ? Status.ABORTED : Status.STOPPED;
    }

    /** The listener runs at once if it is too late, and may run more than once. */
    public Registration onCancel(Runnable listener) {
        listeners.add(listener);
        if (isCancelled()) {
            listener.run();
        }
        return () -> listeners.remove(listener);
    }

    /** Cancels the other whenever this one is. */
    public Registration passTo(Cancellation other) {
        return onCancel(() -> other.cancel(aborted));
    }

    public void requireRunning() {
        if (isCancelled()) {
            throw new Failure(Failure.Category.STOPPED, aborted ? "It was aborted" : "It was stopped", null);
        }
    }

    /** Gives whether it was cancelled within the time. */
    public boolean await(Duration time) {
        try {
            return signal.await(TimeUnit.NANOSECONDS.convert(time), TimeUnit.NANOSECONDS);
        } catch (InterruptedException shutdown) {
            cancel(true);
            Thread.currentThread().interrupt();
            return true;
        }
    }

    /** @throws Failure as soon as it is cancelled */
    public void sleep(Duration time) {
        if (await(time)) {
            requireRunning();
        }
    }
}
