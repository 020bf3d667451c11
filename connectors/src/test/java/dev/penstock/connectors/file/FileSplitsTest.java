package dev.penstock.connectors.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.engine.flow.Count;
import dev.penstock.engine.flow.FailedRow;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** However a file is cut for tasks, they read the rows, errors and line numbers of one reader. */
class FileSplitsTest {
    private static final List<String> FIELDS =
            List.of("plain", "", "\"a,b\"", "\"two\nlines\"", "\"\n7,x\n8,\"\"y\r\n\"", "5\" nail", "é", "\"\"");

    @TempDir
    Path folder;

    private static FileJob job() {
        return FileJob.of("n integer", "text string(40)");
    }

    private void readsTheSame(FileJob job, String file, String format, long... taskBytes) {
        FileBinding binding = FileBinding.of(folder.resolve(file).toString(), FileJob.format(format));
        List<String> whole = job.inTasksOf(0).read(binding);
        List<Long> lines = job.failed.stream().map(FailedRow::row).toList();
        long read = job.count(Count.IN);
        for (long bytes : taskBytes) {
            assertThat(job.inTasksOf(bytes).read(binding))
                    .as("%s in tasks of %d bytes", format, bytes)
                    .isEqualTo(whole);
            assertThat(job.failed.stream().map(FailedRow::row)).isEqualTo(lines);
            assertThat(job.count(Count.IN)).isEqualTo(read);
        }
        assertThat(lines).isNotEmpty();
    }

    @Test
    void aCutInsideQuotesMovesToTheStartOfItsRecord() throws IOException {
        Random random = new Random(10);
        for (String end : List.of("\n", "\r\n")) {
            String rows = IntStream.range(0, 120)
                    .mapToObj(n -> (n % 17 == 3 ? "bad" : n) + "," + FIELDS.get(random.nextInt(FIELDS.size())) + end)
                    .collect(Collectors.joining());
            Files.writeString(folder.resolve("rows.csv"), "\uFEFFtitle" + end + "n,text" + end + rows.stripTrailing());
            FileJob job = job();
            readsTheSame(job, "rows.csv", "delimited, skipLines: 1", 5, 41, 333);
            assertThat(job.tasks).as("tasks of the last read").isGreaterThan(3);
        }
    }

    @Test
    void manyFilesKeepTheirOrderAndTheirNames() throws IOException {
        for (int file = 0; file < 7; file++) {
            String text = "n,text\n" + (file + ",a\n").repeat(file * file) + "x,b\n";
            try (OutputStream plain = Files.newOutputStream(
                            folder.resolve("part" + file + (file % 2 == 0 ? ".csv" : ".csv.gz")));
                    OutputStream out = file % 2 == 0 ? plain : new GZIPOutputStream(plain)) {
                out.write(text.getBytes(StandardCharsets.UTF_8));
            }
        }
        FileJob job = job();
        readsTheSame(job, "part*", "delimited", 20, 100);
        assertThat(job.failed.stream().map(row -> row.origin().name()).distinct())
                .hasSize(7);
    }

    @Test
    void fixedWidthIsCutAtLinesOrAtRecords() throws IOException {
        Files.writeString(
                folder.resolve("rows.dat"),
                IntStream.range(0, 50)
                        .mapToObj(n -> "%3s%-4s\n".formatted(n % 9 == 4 ? "x" : n, "t" + n))
                        .collect(Collectors.joining()));
        for (String options :
                List.of("skipLines: 4", "unit: characters", "unit: bytes, records: fixed, gap: 1, skipLines: 4")) {
            FileJob job = FileJob.of("n integer at 0 width 3", "text string(4) at 3 width 4");
            readsTheSame(job, "rows.dat", "fixed-width, " + options, 20, 90);
            assertThat(job.tasks).isGreaterThan(3);
        }
    }

    @Test
    void aQuoteThatNeverClosesIsNamedByItsLine() throws IOException {
        Path file = Files.writeString(
                folder.resolve("rows.csv"), "n,text\n" + "1,a\n".repeat(30) + "2,\"open\n" + "3,b\n".repeat(30));
        assertThatThrownBy(() -> job().inTasksOf(40).read(file, "delimited"))
                .hasMessageContaining("line 32 of")
                .hasMessageContaining("is never closed");
    }
}
