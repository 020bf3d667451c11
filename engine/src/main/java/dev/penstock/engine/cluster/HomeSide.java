package dev.penstock.engine.cluster;

import dev.penstock.engine.batch.Field;
import dev.penstock.engine.flow.Execution;
import dev.penstock.engine.flow.Inlet;
import dev.penstock.engine.flow.Node;
import dev.penstock.engine.flow.RowSource;
import dev.penstock.engine.source.SourceOperator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Builds what the session itself runs of one load-order group: its own steps, between exports and imports. */
final class HomeSide {
    private static final long PART_BYTES = 64 << 20;

    private final StageRunner runner;
    private final Stages stages;
    private final Fragment fragment = new Fragment();
    private final Set<Vertex> visited = new HashSet<>();

    HomeSide(StageRunner runner, Stages stages) {
        this.runner = runner;
        this.stages = stages;
    }

    Execution.Group of(Execution.Group whole) {
        stages.of(Vertex.HOME).forEach(this::visit);
        for (Vertex.Outlet exit : stages.exits(Vertex.HOME)) {
            export(
                    fragment,
                    fragment.feeder(exit),
                    exit.id(),
                    exit.fields(),
                    stages.keysAfter(exit) == null ? null : uncountedKeys(exit));
        }
        // A cache is filled here too, so that its errors are met and counted once.
        Fragment caches = new Fragment();
        caches.nodes.addAll(whole.preloads());
        IntStream.rangeClosed(1, stages.count())
                .boxed()
                .flatMap(stage -> stages.caches(stage).stream())
                .distinct()
                .forEach(cache -> {
                    Inlet inlet = cache.inlets().getFirst();
                    export(caches, inlet.fedBy().getFirst(), cache.tally().step(), inlet.fields(), null);
                });
        return new Execution.Group(caches.nodes, whole.called(), fragment.nodes);
    }

    /** Adds it after all that it waits for, so that a stage's inputs are staged by the time its rows are wanted. */
    private void visit(Vertex vertex) {
        if (!visited.add(vertex)) {
            return;
        }
        if (vertex.stage != Vertex.HOME) {
            visited.addAll(stages.of(vertex.stage));
            stages.awaited(vertex).forEach(this::visit);
            return;
        }
        for (Vertex.Outlet feeder : vertex.feeders()) {
            visit(feeder.vertex());
            if (!fragment.has(feeder)) {
                fragment.bring(
                        feeder,
                        new StagedSource(
                                () -> new StagedPart.Reader(runner.rows(feeder).parts()),
                                feeder.fields(),
                                isReordered(feeder.vertex()),
                                runner.run.cluster::stop));
            }
        }
        boolean splits = vertex.isSource() && vertex.consumers.getFirst().stage != Vertex.HOME;
        fragment.add(vertex, splits ? new SourceOperator(new Splitting(vertex)) : vertex.node.operator());
    }

    private static boolean isReordered(Vertex vertex) {
        return vertex.isStep()
                ? Placement.reorders(vertex)
                : isReordered(vertex.feeders().getFirst().vertex());
    }

    private void export(Fragment into, Node.Feeder from, String id, List<Field> fields, @Nullable Keys keys) {
        StagedSink export = new StagedSink(runner.run.staging, runner.run.bytesOr(PART_BYTES), keys);
        into.drain(from, fields, Fragment.uncounted(export, false));
        runner.staged(id, export::rows);
    }

    /** From a second plan, since working out a key must not count in the step's own tally. */
    private @Nullable Keys uncountedKeys(Vertex.Outlet exit) {
        Blueprint blueprint = runner.run.blueprint;
        Execution twin = blueprint.plan(runner.run.resources, request -> () -> null);
        Stages same = new Stages(twin.groups().get(runner.group), blueprint.session());
        return same.keys(same.vertices.get(exit.vertex().consumers.getFirst().id));
    }

    /** Hands a source to the tasks as splits and emits nothing, or else emits its rows to be staged. */
    private final class Splitting implements RowSource {
        private final Vertex source;
        private final Splittable reader;
        private @Nullable Boolean split;

        Splitting(Vertex source) {
            this.source = source;
            reader = (Splittable) Objects.requireNonNull(source.node.operator().remaining());
        }

        @Override
        public void open() {
            reader.open();
        }

        @Override
        public @Nullable Chunk next() {
            if (split == null) {
                split = runner.split(source.consumers.getFirst().stage, reader);
            }
            return split ? null : reader.next();
        }

        @Override
        public void cancel() {
            runner.run.cluster.stop();
            reader.cancel();
        }

        @Override
        public void close() {
            reader.close();
        }
    }
}
