package dev.penstock.cli.powercenter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Holds the packaged command against what PowerCenter itself wrote, where those files are beside the checkout. */
class ConformanceIT {
    @TestFactory
    Stream<DynamicTest> conformance() {
        return RealMappingsTest.whereShared(
                dynamicTest("golden", () -> check("golden")), dynamicTest("exports", () -> check("exports")));
    }

    private static void check(String name) throws Exception {
        ProcessBuilder command = new ProcessBuilder(
                        RealMappingsTest.SHARED.resolve("checks/conformance").toString(), name)
                .directory(Path.of("..").toFile())
                .redirectErrorStream(true);
        command.environment()
                .putAll(Map.of(
                        "PENSTOCK_BUILD",
                        "off",
                        "PENSTOCK_AOT",
                        "off",
                        "PENSTOCK_JAVA_OPTIONS",
                        "-XX:TieredStopAtLevel=1"));
        Process process = command.start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
    }
}
