package dev.penstock.engine;

import dev.penstock.engine.cluster.Cluster;
import dev.penstock.engine.cluster.ClusterPlan;
import dev.penstock.engine.cluster.Splittable;
import dev.penstock.engine.cluster.StageTask;
import dev.penstock.engine.memory.Memory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjIntConsumer;
import org.assertj.core.util.Files;

/** Runs tasks in this process, last first and the first twice, as a cluster that loses and reorders them may. */
public class InProcessCluster implements Cluster {
    public int lastTasks;
    private final Splittable.Splits splits;

    public InProcessCluster(Splittable.Splits splits) {
        this.splits = splits;
    }

    public void execute(ClusterPlan plan) {
        execute(plan, this);
    }

    static void execute(ClusterPlan plan, Cluster cluster) {
        Path staging = Files.newTemporaryFolder().toPath();
        try {
            plan.on(cluster, staging).run();
        } finally {
            Files.delete(staging.toFile());
        }
    }

    @Override
    public int slots() {
        return 3;
    }

    private StageTask task(String order, String share) {
        return new StageTask(order, share, splits, new Memory(1 << 24, Path.of(System.getProperty("java.io.tmpdir"))));
    }

    @Override
    public void run(String order, List<String> dealers, List<String> tasks, ObjIntConsumer<String> results) {
        lastTasks = tasks.size();
        List<List<byte[]>> dealt =
                tasks.stream().<List<byte[]>>map(task -> new ArrayList<>()).toList();
        dealers.forEach(dealer -> task(order, dealer)
                .deal()
                .forEachRemaining(rows -> dealt.get(rows.getKey()).add(rows.getValue())));
        task(order, tasks.getFirst()).run(dealt.getFirst().iterator());
        for (int number = tasks.size() - 1; number >= 0; number--) {
            results.accept(task(order, tasks.get(number)).run(dealt.get(number).iterator()), number);
        }
    }

    @Override
    public void stop() {}
}
