package dev.penstock.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.penstock.connectors.database.TestDatabase;
import dev.penstock.model.Records;
import dev.penstock.model.Workflow;
import dev.penstock.model.catalog.Catalog;
import dev.penstock.monitor.run.Status;
import dev.penstock.service.definitions.Runnables;
import dev.penstock.service.run.RunOptions;
import dev.penstock.service.workflow.Run;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A service that is left running. */
class ManyRunsTest {
    @TempDir
    Path folder;

    private final TestDatabase database = TestDatabase.h2().execute("CREATE TABLE T (ID INT, QTY INT)");

    private Site site(String session) {
        return new Site(folder)
                .connect("db", database)
                .copying(session)
                .write("in.csv", "ID,QTY\n1,1\n2,1\n3,1\n")
                .define("""
                kind: mapping
                name: m
                parameters: [{name: $$N, type: integer, value: '0'}]
                steps: [{kind: source, name: src}, {kind: expression, name: x, ports: [N integer = $$N]}, {kind: target, name: T}]
                links: [src -> x, x.ID -> T.ID, x.N -> T.QTY]
                """);
    }

    @Test
    void twoHundredAtOnceQueueAndAllLoadTheirRows() {
        Site site = site("before: {commands: ['until test -e go; do sleep 0.05; done']}");
        List<Run> runs = IntStream.range(0, 200)
                .mapToObj(number -> {
                    Catalog catalog = site.define(
                                    "{kind: workflow, name: w" + number + ", tasks: [{kind: session, name: s}]}")
                            .catalog();
                    return site.service.start(
                            catalog,
                            Runnables.named(catalog, Workflow.class, "w" + number),
                            Site.with("N", "" + number),
                            site.starter);
                })
                .toList();
        Site.until(() -> runs.stream()
                        .filter(run -> run.report().tasks().getFirst().status() == Status.QUEUED)
                        .count()
                == 196);

        site.write("go", "");

        assertThat(runs.stream().map(Run::await))
                .allSatisfy(
                        report -> assertThat(report.status()).as(report.error()).isEqualTo(Status.SUCCEEDED));
        assertThat(database.rows("SELECT QTY, SUM(ID) FROM T GROUP BY QTY ORDER BY QTY"))
                .isEqualTo(IntStream.range(0, 200)
                        .mapToObj(number -> number + " | 6")
                        .toList());
    }

    @Test
    void aConcurrentWorkflowRunsSeveralTimesAtOnce() {
        Site site = site("").workflow(
                        "concurrent: true\ntasks: [{kind: eventWait, name: wait, file: go}, {kind: session, name: s}]");
        List<Run> runs = Stream.of(null, null, "north")
                .map(instance -> site.start(Records.with(RunOptions.NONE, "instance", instance)))
                .toList();
        assertThatThrownBy(() -> site.start(Records.with(RunOptions.NONE, "instance", "north")))
                .hasMessageContaining("already running");
        site.write("go", "");
        assertThat(runs.stream().map(run -> run.await().status())).containsOnly(Status.SUCCEEDED);
        assertThat(database.value("SELECT COUNT(*) FROM T")).isEqualTo("9");
    }

    private record Held(long heap, long threads, String connections, long files, long descriptors) {}

    private Held after(Site site, int runs) throws IOException {
        for (int run = 0; run < runs; run++) {
            site.load();
            site.events.clear();
        }
        Site.until(() -> Thread.getAllStackTraces().keySet().stream()
                .noneMatch(thread -> thread.getName().startsWith("penstock-")));
        System.gc();
        try (Stream<Path> files = Files.walk(folder)) {
            return new Held(
                    ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed(),
                    Thread.getAllStackTraces().size(),
                    database.value("SELECT COUNT(*) FROM INFORMATION_SCHEMA.SESSIONS"),
                    files.count(),
                    ((UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean())
                            .getOpenFileDescriptorCount());
        }
    }

    @Test
    void aThousandRunsInARowLeaveNothingBehind() throws IOException {
        Site site = site("bindings: {T: {load: {truncate: true}}}");
        Held warm = after(site, 100);
        Held later = after(site, 900);

        assertThat(later.heap() - warm.heap()).isLessThan(4 << 20);
        assertThat(later.threads()).isLessThanOrEqualTo(warm.threads() + 2);
        assertThat(later.descriptors()).isLessThanOrEqualTo(warm.descriptors() + 2);
        assertThat(later.connections()).isEqualTo("1");
        assertThat(later.files()).isEqualTo(warm.files());
        assertThat(site.service.running()).isEmpty();
    }
}
