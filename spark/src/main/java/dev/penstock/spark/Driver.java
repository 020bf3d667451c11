package dev.penstock.spark;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import scala.concurrent.ExecutionContext;
import scala.jdk.javaapi.CollectionConverters;
import scala.runtime.BoxedUnit;

/**
 * Serves one session, a line for each request and answer: its number, its kind, and texts in Base64. When the input ends,
 * as it also does when the session is killed, the application stops and the staging folder goes.
 */
public final class Driver {
    private final JavaSparkContext spark;
    private final PrintStream answers;
    private List<String> classPath = List.of();

    private Driver(JavaSparkContext spark, PrintStream answers) {
        this.spark = spark;
        this.answers = answers;
    }

    /** Its one argument is the staging folder. */
    public static void main(String[] arguments) throws InterruptedException, IOException {
        PrintStream answers = System.out;
        System.setOut(System.err);
        Path staging = Path.of(arguments[0]);
        BlockingQueue<String> requests = new LinkedBlockingQueue<>();
        AtomicBoolean started = new AtomicBoolean();
        Thread.ofPlatform().daemon().start(() -> {
            new BufferedReader(new InputStreamReader(System.in, StandardCharsets.US_ASCII))
                    .lines()
                    .forEach(requests::add);
            requests.add("");
            // A master that does not answer would hold up a stop for a minute.
            if (!started.get()) {
                System.exit(0);
            }
        });
        Runtime.getRuntime().addShutdownHook(new Thread(() -> clear(staging)));
        try (JavaSparkContext spark = new JavaSparkContext(configuration())) {
            started.set(true);
            Driver driver = new Driver(spark, answers);
            for (String line; !(line = requests.take()).isEmpty(); ) {
                driver.serve(line.split(" ", -1));
            }
        }
        System.exit(0);
    }

    private static SparkConf configuration() {
        SparkConf conf = new SparkConf()
                .setIfMissing("spark.log.level", "WARN")
                .setIfMissing("spark.ui.showConsoleProgress", "false");
        return conf.get("spark.master").startsWith("local")
                ? conf.setIfMissing("spark.ui.enabled", "false")
                        .setIfMissing("spark.driver.host", "127.0.0.1")
                        .setIfMissing("spark.driver.bindAddress", "127.0.0.1")
                : conf;
    }

    private static void clear(Path staging) {
        try (var files = Files.newDirectoryStream(staging)) {
            for (Path file : files) {
                Files.deleteIfExists(file);
            }
            Files.delete(staging);
        } catch (IOException left) {
            // A session that is still there tries again, and reports it.
        }
    }

    private void serve(String[] words) {
        String request = words[0];
        List<String> texts = Stream.of(words)
                .skip(2)
                .map(word -> new String(Base64.getDecoder().decode(word), StandardCharsets.UTF_8))
                .toList();
        switch (words[1]) {
            case "classes" -> classPath = texts;
            case "slots" -> answer(request, "slots", spark.defaultParallelism(), "");
            case "cancel" -> spark.cancelAllJobs();
            case "run" -> {
                int firstTask = 2 + Integer.parseInt(texts.get(1));
                run(request, texts.getFirst(), texts.subList(2, firstTask), texts.subList(firstTask, texts.size()));
            }
            default -> throw new IllegalArgumentException("There is no request " + words[1]);
        }
    }

    private void run(String request, String order, List<String> dealers, List<String> tasks) {
        Broadcast<Work> work = spark.broadcast(new Work(classPath, order));
        JavaRDD<String> results = Stage.results(spark, work, dealers, tasks);
        spark.setJobGroup(request, "A stage of " + tasks.size() + " tasks", true);
        spark.sc()
                .<String, String, String>submitJob(
                        results.rdd(),
                        new Stage.Result(),
                        CollectionConverters.asScala(IntStream.range(0, tasks.size())
                                        .<Object>mapToObj(Integer::valueOf)
                                        .toList())
                                .toSeq(),
                        (task, result) -> answer(request, "result", (Integer) task, result),
                        () -> "")
                .onComplete(
                        end -> end.isSuccess()
                                ? BoxedUnit.UNIT
                                : answer(
                                        request,
                                        "failed",
                                        0,
                                        String.valueOf(end.failed().get().getMessage())
                                                .lines()
                                                .findFirst()
                                                .orElse("")),
                        ExecutionContext.global());
    }

    private BoxedUnit answer(String request, String kind, int task, String text) {
        answers.println("penstock:" + request + " " + kind + " " + task + " "
                + Base64.getEncoder().encodeToString(text.getBytes(StandardCharsets.UTF_8)));
        answers.flush();
        return BoxedUnit.UNIT;
    }
}
