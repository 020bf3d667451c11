package dev.penstock.engine.cluster;

import dev.penstock.engine.batch.Batch;
import dev.penstock.engine.batch.Field;
import dev.penstock.engine.flow.Tally;
import dev.penstock.expression.error.Failure;
import dev.penstock.model.text.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Runs the stages of one load-order group on the cluster, each when its rows are first wanted. */
final class StageRunner {
    /** Staged rows are denser than text, and a step that groups them holds them all. */
    private static final long MOST_KEYED_BYTES = 128 << 20;

    final ClusterRun run;
    final int group;
    private final Stages stages;
    private final Map<String, Supplier<Messages.Rows>> staged = new HashMap<>();
    private final Map<Integer, List<String>> splits = new HashMap<>();

    StageRunner(ClusterRun run, int group, Stages stages) {
        this.run = run;
        this.group = group;
        this.stages = stages;
    }

    void staged(String id, Supplier<Messages.Rows> rows) {
        staged.put(id, rows);
    }

    Messages.Rows rows(Vertex.Outlet outlet) {
        if (!staged.containsKey(outlet.id())) {
            run(outlet.vertex().stage);
        }
        return rows(outlet.id());
    }

    private Messages.Rows rows(String id) {
        return Objects.requireNonNull(staged.get(id)).get();
    }

    /** Whether the stage's tasks will read the source themselves. */
    boolean split(int stage, Splittable source) {
        List<String> found = source.split(new Splittable.Surveyor() {
            @Override
            public long taskBytes(long totalBytes) {
                return Math.max(1, Math.ceilDiv(totalBytes, run.tasks(totalBytes, ClusterRun.MOST_TASK_BYTES)));
            }

            @Override
            public List<String> survey(List<String> questions) {
                String[] answers = new String[questions.size()];
                run.cluster.run(
                        order(stage, Map.of(), List.of()),
                        List.of(),
                        texts(questions.stream()
                                .map(question -> new Messages.Share(0, false, null, null, question))
                                .toList()),
                        (answer, task) -> answers[task] = answer);
                return List.of(answers);
            }
        });
        if (found != null) {
            splits.put(stage, found);
        }
        return found != null;
    }

    private void run(int stage) {
        // The steps' own copies here hold nothing but caches that only tasks will search.
        stages.of(stage).forEach(vertex -> vertex.node.operator().close());
        Map<String, List<StagedPart>> whole = new HashMap<>();
        stages.sides(stage).forEach(side -> whole.put(side.id(), rows(side).parts()));
        stages.caches(stage)
                .forEach(cache -> whole.put(
                        cache.tally().step(), rows(cache.tally().step()).parts()));
        List<Vertex.Outlet> drivers = stages.drivers(stage);
        List<Messages.Share> shares = new ArrayList<>();
        splits.getOrDefault(stage, List.of())
                .forEach(split -> shares.add(new Messages.Share(0, shares.isEmpty(), null, split, null)));
        for (int driver = 0; driver < drivers.size(); driver++) {
            for (StagedPart part : rows(drivers.get(driver)).parts()) {
                shares.add(new Messages.Share(driver, shares.isEmpty(), part, null, null));
            }
        }
        Keys keys = stages.keys(stages.of(stage).getFirst());
        if (keys == null) {
            collect(stage, order(stage, whole, List.of()), List.of(), shares.isEmpty() ? dealtShares(1) : shares);
            return;
        }
        Messages.Rows rows = rows(drivers.getFirst());
        int ranges =
                run.tasks(rows.parts().stream().mapToLong(StagedPart::bytes).sum(), MOST_KEYED_BYTES);
        List<byte[]> bounds = KeySample.bounds(rows.samples(), ranges, keys);
        if (bounds.isEmpty() && shares.size() == 1) {
            collect(stage, order(stage, whole, bounds), List.of(), shares);
        } else {
            collect(stage, order(stage, whole, bounds), shares, dealtShares(bounds.size() + 1));
        }
    }

    private static List<Messages.Share> dealtShares(int count) {
        return IntStream.range(0, count)
                .mapToObj(task -> new Messages.Share(0, task == 0, null, null, null))
                .toList();
    }

    private static List<String> texts(List<Messages.Share> shares) {
        return shares.stream().map(Messages::write).toList();
    }

    private String order(int stage, Map<String, List<StagedPart>> whole, List<byte[]> bounds) {
        return Messages.write(new Messages.Order(
                run.blueprint,
                group,
                stages.numbers(),
                stages.fingerprint(),
                stage,
                run.staging.toString(),
                run.bytesOr(ClusterRun.MOST_TASK_BYTES),
                run.resources.origins().all(),
                whole,
                bounds));
    }

    /** Counts show as tasks end, but errors are taken in the tasks' order, so that the same one always stops the run. */
    private void collect(int stage, String order, List<Messages.Share> dealers, List<Messages.Share> shares) {
        Map<String, Tally> tallies = stages.tallies(stage);
        Map<Integer, Messages.Result> early = new HashMap<>();
        List<Messages.Result> results = new ArrayList<>();
        run.cluster.run(order, texts(dealers), texts(shares), (text, task) -> {
            Messages.Result result = Json.MAPPER.readValue(text, Messages.Result.class);
            result.counts()
                    .forEach(counts ->
                            Objects.requireNonNull(tallies.get(counts.step())).add(counts));
            early.put(task, result);
            for (Messages.Result next; (next = early.remove(results.size())) != null; ) {
                report(next);
                results.add(next);
            }
        });
        if (results.size() != shares.size()) {
            throw new IllegalStateException("The cluster gave " + results.size() + " results of " + shares.size());
        }
        for (Vertex.Outlet exit : stages.exits(stage)) {
            Messages.Rows rows = Messages.Rows.concat(results.stream()
                    .map(result -> Objects.requireNonNull(result.exits().get(exit.id())))
                    .toList());
            staged(exit.id(), () -> rows);
        }
    }

    private void report(Messages.Result result) {
        try (StagedPart.Reader blocks = new StagedPart.Reader(result.setAside())) {
            while (blocks.hasNext()) {
                Messages.Aside aside = Json.MAPPER.readValue(blocks.next(), Messages.Aside.class);
                if (aside.failed() != null) {
                    run.execution.setAside(aside.failed());
                } else {
                    run.resources
                            .setAside()
                            .rejected(
                                    aside.step(),
                                    aside.fields(),
                                    Batch.decode(aside.rejected(), Field.types(aside.fields())));
                }
            }
        }
        if (result.failure() != null) {
            throw new Failure(result.failure().category(), result.failure().message(), null);
        }
    }
}
