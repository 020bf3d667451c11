package dev.penstock.model;

import dev.penstock.expression.error.Suggestion;
import dev.penstock.model.catalog.Problems;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How a session runs on a Spark cluster.
 *
 * @param master as spark-submit takes it; without one, these settings wait for a run that names it
 * @param staging a folder that this machine and every executor see under the same path
 * @param partitionBy for an Expression that reads earlier rows: the ports at whose change it starts afresh
 * @param taskBytes about how much input a task takes; 0 to fit it to the data and the cluster
 */
public record Spark(
        @Nullable String master, @Nullable String staging, Map<String, List<String>> partitionBy, long taskBytes) {
    public static final Spark DEFAULT = new Spark(null, null, Map.of(), 0);

    public Spark {
        partitionBy = Names.copyOf(partitionBy);
    }

    void validate(Set<String> steps, Problems problems) {
        if (taskBytes < 0) {
            problems.error("spark.taskBytes cannot be negative");
        }
        partitionBy.forEach((step, ports) -> {
            if (!steps.contains(step) && !steps.contains(step.split("\\.", -1)[0])) {
                problems.error("the mapping has no step " + step + Suggestion.among(step, steps));
            } else if (ports.isEmpty()) {
                problems.error("spark.partitionBy names no port of " + step);
            }
        });
    }
}
