package dev.penstock.spark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Starts the packaged product and Spark, on loopback only and with the quick compiler. */
final class Checkout {
    static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
    static final String QUICK = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC";

    private static final Map<String, String> ENVIRONMENT = Map.of(
            "JAVA_HOME", System.getProperty("java.home"),
            "PENSTOCK_BUILD", "off",
            "PENSTOCK_AOT", "off",
            "PENSTOCK_JAVA_OPTIONS", "-XX:TieredStopAtLevel=1",
            "SPARK_HOME", "",
            "SPARK_LOCAL_IP", "127.0.0.1",
            "SPARK_SUBMIT_OPTS", QUICK);

    private Checkout() {}

    static List<String> command(String... words) {
        return Stream.of(Stream.of("env"), ENVIRONMENT.entrySet().stream().map(Object::toString), Stream.of(words))
                .flatMap(part -> part)
                .toList();
    }

    static List<String> driver() throws IOException {
        return command(
                ROOT.resolve("spark/driver").toString(),
                "local[2]",
                "tests",
                Files.createTempDirectory("staging").toString());
    }
}
