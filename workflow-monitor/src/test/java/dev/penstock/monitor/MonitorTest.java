package dev.penstock.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.monitor.log.Level;
import dev.penstock.monitor.log.Log;
import dev.penstock.monitor.log.LogFilter;
import dev.penstock.monitor.log.LogLine;
import dev.penstock.monitor.log.LogPage;
import dev.penstock.monitor.log.LogReader;
import dev.penstock.monitor.log.LogWriter;
import dev.penstock.monitor.reject.Reject;
import dev.penstock.monitor.reject.RejectFile;
import dev.penstock.monitor.run.History;
import dev.penstock.monitor.run.RunRecorder;
import dev.penstock.monitor.run.RunStart;
import dev.penstock.monitor.run.Status;
import dev.penstock.monitor.run.StepCounts;
import dev.penstock.monitor.run.TaskRecorder;
import dev.penstock.monitor.run.TaskRun;
import dev.penstock.monitor.run.Trigger;
import dev.penstock.repository.Home;
import dev.penstock.repository.secret.Secrets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MonitorTest {
    private static final RunStart START =
            new RunStart("Sales", "wf", Trigger.MANUAL, "ann", Map.of("db_password", "canary-7Q"), null);

    @TempDir
    Path directory;

    @Test
    void aRunIsLiveAndThenKept() {
        try (Home home = Home.open(directory)) {
            Monitor monitor = new Monitor(home);
            RunRecorder run = monitor.begin(START);
            TaskRecorder task = run.task("load", "session", "s", "m");
            task.watch(() ->
                    List.of(new StepCounts("src", StepCounts.StepRole.SOURCE, Map.of("IN", 7L), Map.of(), Map.of())));
            task.reject(new Reject(
                    "exp", "D", "BAD_DATE", "no such day", "31/02", "a.csv", 2, Collections.singletonMap("D", null)));
            assertThat(monitor.history()
                            .last("SALES", "WF")
                            .orElseThrow()
                            .totals()
                            .read())
                    .isEqualTo(7);
            task.log().error("login with canary-7Q\nE\t1\tforged\tline");
            run.finish(Status.FAILED, "wrong canary-7Q");
        }
        try (Home home = Home.open(directory)) {
            Monitor monitor = new Monitor(home);
            assertThat(monitor.history().run(1).toString())
                    .contains("FAILED", "read=7")
                    .doesNotContain("canary");
            assertThat(monitor.history().tasks(1)).extracting(TaskRun::status).containsExactly(Status.FAILED);
            assertThat(monitor.log(1).after(0, LogFilter.ALL, 9).lines())
                    .extracting(LogLine::message)
                    .containsExactly("login with ********\nE\t1\tforged\tline");
            assertThat(monitor.rejects(1, 1).reasons())
                    .containsExactly(new RejectFile.RejectReason("exp", "D", "BAD_DATE", "no such day", 1));
        }
    }

    @Test
    void aRunWhoseProcessIsGoneIsInterrupted() {
        try (Home home = Home.open(directory)) {
            new Monitor(home).begin(START).task("load", "session", null, null);
            assertThat(new Monitor(home).history().run(1).status()).isEqualTo(Status.RUNNING);
        }
        try (Home home = Home.open(directory)) {
            History history = new Monitor(home).history();
            assertThat(history.last("Sales", "wf").orElseThrow().status()).isEqualTo(Status.INTERRUPTED);
            assertThat(history.tasks(1)).extracting(TaskRun::status).containsExactly(Status.INTERRUPTED);
        }
    }

    @ParameterizedTest
    @CsvSource({"DEBUG,,''", "WARN,,''", "DEBUG,T1,''", "INFO,,ROW 12", "DEBUG,t2,größe", "DEBUG,,Ü", "DEBUG,,17"})
    void pagingEitherWayGivesEveryMatchingLineOnce(Level level, String task, String search) {
        LogWriter writer = new LogWriter(directory.resolve("log"), new Secrets(directory.resolve("key")));
        List<String> expected = new ArrayList<>();
        Random random = new Random(1);
        for (int i = 0; i < 9000; i++) {
            String message = "Row " + i + (i % 7 == 0 ? " GRÖßE über" : "") + "x".repeat(random.nextInt(300));
            Log log = new Log(writer, "t" + i % 3);
            List.<Consumer<String>>of(log::debug, log::info, log::warn, log::error)
                    .get(i % 4)
                    .accept(message);
            if (i % 4 >= level.ordinal()
                    && (task == null || task.equalsIgnoreCase(log.task()))
                    && message.toLowerCase(Locale.ROOT).contains(search.toLowerCase(Locale.ROOT))) {
                expected.add(message);
            }
        }
        writer.close();
        LogReader reader = new LogReader(directory.resolve("log"));
        LogFilter filter = new LogFilter(level, task, search);
        List<LogLine> forward = new ArrayList<>();
        reader.forEach(filter, forward::add);
        List<LogLine> backward = new ArrayList<>();
        for (long at = Long.MAX_VALUE; at > 0; ) {
            LogPage page = reader.before(at, filter, 700);
            backward.addAll(0, page.lines());
            at = page.start();
        }
        assertThat(forward.stream().map(LogLine::message).toList()).isNotEmpty().isEqualTo(expected);
        assertThat(backward).isEqualTo(forward);
    }
}
