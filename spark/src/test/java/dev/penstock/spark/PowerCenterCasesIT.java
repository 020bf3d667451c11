package dev.penstock.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Holds runs on Spark against what PowerCenter itself wrote, where those files are beside the checkout. */
class PowerCenterCasesIT {
    private static final Path CHECK = Checkout.ROOT.resolveSibling("shared/checks/conformance");

    @TempDir
    Path folder;

    @TestFactory
    Stream<DynamicTest> cases() {
        return Stream.of(dynamicTest("golden", this::golden)).filter(test -> Files.exists(CHECK));
    }

    private Path script(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        Files.writeString(file, "#!/usr/bin/env bash\n" + text);
        return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
    }

    /** In place of a driver of its own, each session gets two pipes to one that all share. */
    private void golden() throws Exception {
        assertThat(new ProcessBuilder("mkfifo", "in", "out")
                        .directory(folder.toFile())
                        .start()
                        .waitFor())
                .isZero();
        script("spark/driver", "cd '%s'\necho >>sessions\ncat out &\ncat >in\nkill $!\n".formatted(folder));
        Path penstock = script(
                "penstock",
                "PENSTOCK_JAVA_OPTIONS+=' -Dpenstock.root=%s' exec '%s/penstock' \"$@\" --spark local\n"
                        .formatted(folder, Checkout.ROOT));
        List<String> shared = new ArrayList<>(List.of("bash", "-c", "exec \"$@\" <>in 1<>out", "driver"));
        shared.addAll(Checkout.driver());
        Process driver = new ProcessBuilder(shared)
                .directory(folder.toFile())
                .redirectError(folder.resolve("driver.log").toFile())
                .start();
        try {
            Process check = new ProcessBuilder(Checkout.command("PENSTOCK=" + penstock, CHECK.toString(), "golden"))
                    .redirectErrorStream(true)
                    .start();
            String output = new String(check.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            assertThat(check.waitFor()).as(output).isZero();
            assertThat(Files.readAllLines(folder.resolve("sessions")))
                    .as("sessions with a stage on Spark")
                    .hasSizeGreaterThanOrEqualTo(18);
        } finally {
            driver.destroy();
            driver.waitFor();
        }
    }
}
