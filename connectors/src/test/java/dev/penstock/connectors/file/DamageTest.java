package dev.penstock.connectors.file;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.expression.error.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DamageTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "delimited",
                "delimited, escape: '\\', delimiter: '::', encoding: UTF-16",
                "fixed-width, unit: characters",
                "fixed-width, records: variable, encoding: IBM037",
                "json",
                "xml",
                "excel",
                "parquet"
            })
    void aDamagedFileIsReadOrRefusedButNeverCrashes(String format, @TempDir Path folder) throws IOException {
        FileJob job = FileJob.of(
                "id integer", "name string(9)", "amount decimal(9,2)", "x double", "moment instant width 30");
        byte[] whole = job.written(folder, format, "1|Zoë, \"A\"|2.50|1.5|2024-01-31 10:00:00", "2|~|-7.25|1E300|~");
        Random random = new Random(format.hashCode());
        int noticed = 0;
        for (int round = 0; round < 80; round++) {
            byte[] damaged = Arrays.copyOf(whole, round % 4 == 0 ? 1 + random.nextInt(whole.length) : whole.length);
            damaged[random.nextInt(damaged.length)] =
                    round % 2 == 0 ? (byte) random.nextInt() : whole[random.nextInt(whole.length)];
            try {
                job.read(Files.write(folder.resolve("damaged"), damaged), format);
                noticed += Math.min(1, job.failed.size());
            } catch (Failure refusal) {
                if (refusal.category() == Failure.Category.INTERNAL) {
                    throw refusal;
                }
                assertThat(refusal).hasMessageContaining("damaged");
                noticed++;
            }
        }
        assertThat(noticed).isGreaterThan(20);
    }
}
