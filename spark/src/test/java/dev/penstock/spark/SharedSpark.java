package dev.penstock.spark;

import dev.penstock.connectors.spark.SparkProcess;
import dev.penstock.engine.cluster.Cluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.stream.Stream;

/** The one Spark application on which the engine's transformation tests run again. It ends with their process. */
public final class SharedSpark implements Cluster {
    private final SparkProcess spark;

    public SharedSpark() throws IOException {
        try (Stream<Path> jars = Files.list(Checkout.ROOT.resolve("cli/target/lib"))) {
            spark = new SparkProcess(Checkout.driver(), jars.toList(), System.err::println);
        }
        Runtime.getRuntime().addShutdownHook(new Thread(spark::close));
    }

    @Override
    public int slots() {
        return spark.slots();
    }

    @Override
    public void run(String order, List<String> dealers, List<String> tasks, ObjIntConsumer<String> results) {
        spark.run(order, dealers, tasks, results);
    }

    @Override
    public void stop() {
        spark.stop();
    }
}
