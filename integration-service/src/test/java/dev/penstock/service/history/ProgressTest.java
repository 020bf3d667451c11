package dev.penstock.service.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.engine.flow.Count;
import dev.penstock.engine.flow.Tally;
import dev.penstock.monitor.run.Status;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ProgressTest {
    private static Tally.Snapshot source(long read, long size) {
        return new Tally.Snapshot(
                "s", Tally.Role.SOURCE, Map.of(Count.BYTES, read, Count.EXPECTED_BYTES, size), Map.of(), Map.of());
    }

    private static Integer percent(Status status, Tally.Snapshot... sources) {
        return TaskReport.notStarted("t", "session")
                .with(status, null, List.of(sources))
                .percentRead();
    }

    @Test
    void itIsKnownWhileASessionRunsWhoseSourcesAllHaveASize() {
        assertThat(percent(Status.RUNNING, source(100, 100), source(0, 300))).isEqualTo(25);
        assertThat(percent(Status.RUNNING, source(100, 100))).isEqualTo(99);
        assertThat(percent(Status.RUNNING, source(100, 100), source(0, 0))).isNull();
        assertThat(percent(Status.FAILED, source(1, 100))).isNull();
    }
}
