package dev.penstock.spark;

import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.spark.sql.SparkSession;

/** The peer of bench/run --spark: runs the statements of some files on a local Spark. */
public final class SparkSql {
    private SparkSql() {}

    public static void main(String[] files) throws Exception {
        try (SparkSession spark = SparkSession.builder()
                .master("local[*]")
                .config("spark.ui.enabled", false)
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config("spark.log.level", "WARN")
                .config(
                        "spark.sql.shuffle.partitions",
                        4L * Runtime.getRuntime().availableProcessors())
                .getOrCreate()) {
            for (String file : files) {
                for (String statement : Files.readString(Path.of(file)).split(";\n")) {
                    spark.sql(statement);
                }
            }
        }
    }
}
