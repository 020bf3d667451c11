package dev.penstock.service.recording;

import dev.penstock.expression.error.Failure;
import dev.penstock.model.Records;
import dev.penstock.monitor.Monitor;
import dev.penstock.monitor.run.History;
import dev.penstock.service.history.Inbox;
import dev.penstock.service.history.RunEvent;
import dev.penstock.service.history.RunReport;
import dev.penstock.service.state.ServiceHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/**
 * Takes the runs of commands into the history. A home numbers its runs itself, so a new one on an old repository would
 * use the numbers of runs that are there.
 */
public final class Intake {

    private final ServiceHome home;
    private final History history;
    private final Recorder recorder;

    /** From now on, the home's runs are numbered after those of the history. */
    public Intake(Path home, Monitor monitor) {
        this.home = new ServiceHome(home);
        history = monitor.history();
        recorder = new Recorder(monitor);
        long behind = history.highestId() - this.home.reserve(ServiceHome.RUN_COUNTER, 0);
        if (behind > 0) {
            this.home.reserve(ServiceHome.RUN_COUNTER, behind);
        }
    }

    public synchronized void drain() {
        Map<Long, Long> numbers = new HashMap<>();
        Inbox.drain(home.root(), event -> {
            if (event instanceof RunEvent.RunChanged(RunReport run)) {
                numbers.computeIfAbsent(run.id(), id -> isTaken(run) ? renumber(id) : id);
            }
            long id = numbers.getOrDefault(event.runId(), event.runId());
            recorder.accept(
                    id == event.runId()
                            ? event
                            : switch (event) {
                                case RunEvent.RunChanged(RunReport run) ->
                                    new RunEvent.RunChanged(Records.with(run, "id", id));
                                case RunEvent.TaskChanged changed -> new RunEvent.TaskChanged(id, changed.task());
                                case RunEvent.Logged line -> Records.with(line, "runId", id);
                            });
        });
    }

    /** By another run: the same one may be handed over twice. */
    private boolean isTaken(RunReport run) {
        return history.stored(run.id())
                .filter(old -> !old.started().equals(run.started()))
                .isPresent();
    }

    private long renumber(long id) {
        long free = home.reserve(ServiceHome.RUN_COUNTER, 1) + 1;
        try {
            if (Files.exists(home.rejects(id))) {
                Files.move(home.rejects(id), home.rejects(free));
            }
        } catch (IOException cause) {
            throw Failure.external("Cannot move the rejects of run " + id + " to run " + free, cause);
        }
        return free;
    }
}
