package dev.penstock.engine.flow;

import java.util.HashSet;
import java.util.Set;

/** Lets chunks through one place in the order of their numbers. A chunk waits only for lower ones, so none deadlock. */
final class Turnstile {
    private final Set<Long> passedEarly = new HashSet<>();
    private long next;
    private boolean broken;

    /** Thrown to the threads that were waiting when another failed. */
    static final class Broken extends RuntimeException {
        Broken() {
            super(null, null, false, false);
        }
    }

    synchronized void await(long chunk) {
        while (next < chunk && !broken) {
            try {
                wait();
            } catch (InterruptedException interrupted) {
                Thread.currentThread().interrupt();
                throw Execution.stopped();
            }
        }
        if (broken) {
            throw new Broken();
        }
    }

    /** Every chunk passes, whether or not it waited. */
    synchronized void pass(long chunk) {
        if (chunk > next) {
            passedEarly.add(chunk);
        } else if (chunk == next) {
            do {
                next++;
            } while (!passedEarly.isEmpty() && passedEarly.remove(next));
            notifyAll();
        }
    }

    synchronized void breakOpen() {
        broken = true;
        notifyAll();
    }
}
