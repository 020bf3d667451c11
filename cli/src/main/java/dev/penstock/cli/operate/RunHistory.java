package dev.penstock.cli.operate;

import dev.penstock.cli.remote.ServerClient;
import dev.penstock.cli.remote.ServerOptions;
import dev.penstock.monitor.Monitor;
import dev.penstock.monitor.log.LogFilter;
import dev.penstock.monitor.log.LogPage;
import dev.penstock.monitor.run.Run;
import dev.penstock.monitor.run.RunDetail;
import dev.penstock.monitor.run.RunFilter;
import dev.penstock.repository.Home;
import dev.penstock.service.recording.Intake;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;

/** The history of a server, or of a home that none holds. */
interface RunHistory extends AutoCloseable {
    List<Run> runs(RunFilter filter);

    RunDetail detail(long id);

    LogPage log(long id, long after, LogFilter filter);

    int PAGE_LINES = 5000;

    @Override
    default void close() {}

    static RunHistory of(ServerOptions options) {
        return options.find().<RunHistory>map(Remote::new).orElseGet(() -> {
            Home home = options.openHome();
            Monitor monitor = new Monitor(home);
            monitor.settle();
            new Intake(home.directory(), monitor).drain();
            return new Local(home, monitor);
        });
    }

    record Local(Home home, Monitor monitor) implements RunHistory {
        @Override
        public List<Run> runs(RunFilter filter) {
            return monitor.history().runs(filter);
        }

        @Override
        public RunDetail detail(long id) {
            return monitor.history().detail(id);
        }

        @Override
        public LogPage log(long id, long after, LogFilter filter) {
            return monitor.log(id).after(after, filter, PAGE_LINES);
        }

        @Override
        public void close() {
            home.close();
        }
    }

    record Remote(ServerClient client) implements RunHistory {
        @Override
        public List<Run> runs(RunFilter filter) {
            Collection<String> folders = filter.folders();
            return client.list(
                    ServerClient.path(
                                    "runs?limit={}&folder={}&workflow={}",
                                    filter.limit(),
                                    folders == null ? null : folders.iterator().next(),
                                    filter.workflow())
                            + filter.statuses().stream()
                                    .map(status -> "&status=" + status)
                                    .collect(Collectors.joining()),
                    Run.class);
        }

        @Override
        public RunDetail detail(long id) {
            return client.get("runs/" + id, RunDetail.class);
        }

        @Override
        public LogPage log(long id, long after, LogFilter filter) {
            return client.get(
                    ServerClient.path(
                            "runs/{}/log?after={}&limit={}&level={}&task={}&search={}",
                            id,
                            after,
                            PAGE_LINES,
                            filter.level(),
                            filter.task(),
                            filter.search()),
                    LogPage.class);
        }
    }
}
