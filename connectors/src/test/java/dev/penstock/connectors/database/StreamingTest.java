package dev.penstock.connectors.database;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** More bytes than the heap holds pass through each database. {@code -Drows=5000000} tries a larger table. */
class StreamingTest {
    private static final int ROWS = Integer.getInteger("rows", 500_000);
    private static final String COLUMNS = "ID integer; V string(200)";

    public static void main(String[] urls) {
        DatabaseRun.copy(new TestDatabase(urls[0]), COLUMNS).createTargets().run();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "postgres | SELECT g id, rpad(g::text, 200, 'x') v FROM generate_series(1, %d) g",
                "mariadb | SELECT CAST(seq AS INTEGER) id, RPAD(seq, 200, 'x') v FROM seq_1_to_%d"
            })
    void memoryStaysFlat(String product, String rows) throws IOException, InterruptedException {
        TestDatabase database = product.equals("postgres") ? TestDatabase.postgres() : TestDatabase.mariadb();
        database.execute("CREATE VIEW S AS " + rows.formatted(ROWS));
        Process load = new ProcessBuilder(
                        ProcessHandle.current().info().command().orElseThrow(),
                        "-Xmx80m",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        StreamingTest.class.getName(),
                        database.url())
                .redirectErrorStream(true)
                .start();
        String printed = new String(load.getInputStream().readAllBytes(), UTF_8);
        assertThat(load.waitFor()).as(printed).isZero();
        assertThat(database.value("SELECT SUM(LENGTH(V)) FROM T")).isEqualTo(Long.toString(200L * ROWS));
        database.execute("DROP TABLE T");
    }
}
