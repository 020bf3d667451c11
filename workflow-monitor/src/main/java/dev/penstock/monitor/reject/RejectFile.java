package dev.penstock.monitor.reject;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.penstock.expression.error.Failure;
import dev.penstock.model.text.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rejects of one task run. */
public final class RejectFile {
    /** A reject, and its place among those of its task, from 1. */
    public record NumberedReject(long number, Reject reject) {}

    /** How many rows one step set aside for one cause, with the first row's reason. */
    public record RejectReason(String step, @Nullable String port, String code, String reason, long count) {}

    private final Path file;

    public RejectFile(Path file) {
        this.file = file;
    }

    /** The caller closes the stream. The last line of a task that is running, or was killed, may be cut and is left out. */
    @SuppressWarnings("StreamResourceLeak")
    public Stream<NumberedReject> after(long skipped) {
        if (!Files.exists(file)) {
            return Stream.empty();
        }
        try {
            BufferedReader text = new BufferedReader(new InputStreamReader(Files.newInputStream(file), UTF_8), 1 << 16);
            AtomicLong number = new AtomicLong(skipped);
            return text.lines()
                    .skip(skipped)
                    .filter(line -> line.endsWith("}}"))
                    .map(line ->
                            new NumberedReject(number.incrementAndGet(), Json.MAPPER.readValue(line, Reject.class)))
                    .onClose(() -> close(text));
        } catch (IOException cause) {
            throw Failure.external("Cannot read the rejected rows in " + file, cause);
        }
    }

    private static void close(BufferedReader text) {
        try {
            text.close();
        } catch (IOException cause) {
            throw new UncheckedIOException(cause);
        }
    }

    /** The most frequent first. */
    public List<RejectReason> reasons() {
        Map<List<?>, RejectReason> byCause = new LinkedHashMap<>();
        try (Stream<NumberedReject> all = after(0)) {
            all.map(NumberedReject::reject)
                    .forEach(row -> byCause.merge(
                            Arrays.asList(row.step(), row.port(), row.code()),
                            new RejectReason(row.step(), row.port(), row.code(), row.reason(), 1),
                            (first, next) -> new RejectReason(
                                    first.step(), first.port(), first.code(), first.reason(), first.count() + 1)));
        }
        return byCause.values().stream()
                .sorted(Comparator.comparingLong(RejectReason::count).reversed())
                .toList();
    }
}
