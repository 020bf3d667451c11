package dev.penstock.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class ArchiveIT {
    @TempDir
    Path folder;

    private ProcessBuilder command(String... words) {
        ProcessBuilder builder =
                new ProcessBuilder(words).directory(folder.toFile()).redirectErrorStream(true);
        builder.environment().clear();
        builder.environment()
                .putAll(Map.of(
                        "PATH",
                        "/usr/bin:/bin",
                        "HOME",
                        folder.toString(),
                        "JAVA_HOME",
                        System.getProperty("java.home"),
                        "PENSTOCK_HOME",
                        folder.resolve("home").toString(),
                        "PENSTOCK_ADMIN_PASSWORD",
                        "a-test-password"));
        return builder;
    }

    private String output(String... words) throws Exception {
        Process process = command(words).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }

    @Test
    @Timeout(value = 900, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void unpackedAnywhereItRunsTheMainJobAloneAndOnItsServer() throws Exception {
        Path root = Files.createDirectory(folder.resolve("my tools"));
        output("tar", "-xzf", System.getProperty("archive"), "-C", root.toString(), "--strip-components=1");
        String penstock = root.resolve("bin/penstock").toString();
        assertThat(output(
                        penstock,
                        "run",
                        root.resolve("examples/customers").toString(),
                        "--workflow",
                        "wf_customers",
                        "--home",
                        "alone"))
                .contains("inserted 3000");
        try (var caches =
                Files.find(folder.resolve(".cache"), 3, (path, file) -> path.endsWith("cli.aot") && file.size() > 0)) {
            assertThat(caches).as("the cache that a training run leaves").hasSize(1);
        }
        assertThat(output(penstock, "completion")).contains("--create-targets");
        assertThat(root.resolve("licenses/java-libraries.txt")).content().contains("org.postgresql");

        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
            port = free.getLocalPort();
        }
        Process server =
                command(penstock, "serve", "--port", Integer.toString(port)).start();
        try (BufferedReader lines = server.inputReader(UTF_8)) {
            assertThat(lines.lines()
                            .filter(line -> line.contains("is ready at"))
                            .findFirst())
                    .isPresent();
            try (var page = URI.create("http://127.0.0.1:" + port + "/").toURL().openStream()) {
                assertThat(new String(page.readAllBytes(), UTF_8)).contains("/assets/");
            }
            assertThat(output(
                            root.resolve("bin/pmcmd").toString(),
                            "startworkflow",
                            "-u",
                            "admin",
                            "-pv",
                            "PENSTOCK_ADMIN_PASSWORD",
                            "-f",
                            "customers",
                            "-wait",
                            "wf_customers"))
                    .contains("Execution succeeded");
        } finally {
            server.destroy();
            server.waitFor();
        }
    }
}
