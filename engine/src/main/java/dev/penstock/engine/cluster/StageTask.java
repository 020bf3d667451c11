package dev.penstock.engine.cluster;

import dev.penstock.engine.batch.Batch;
import dev.penstock.engine.batch.Field;
import dev.penstock.engine.batch.Origins;
import dev.penstock.engine.flow.Execution;
import dev.penstock.engine.flow.FailedRow;
import dev.penstock.engine.flow.Node;
import dev.penstock.engine.flow.Resources;
import dev.penstock.engine.flow.RowSource;
import dev.penstock.engine.flow.SetAside;
import dev.penstock.engine.flow.Tally;
import dev.penstock.engine.memory.Memory;
import dev.penstock.engine.plan.ReadRequest;
import dev.penstock.engine.source.SourceOperator;
import dev.penstock.expression.error.Failure;
import dev.penstock.model.text.Json;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One attempt at one share of a stage. It plans the whole mapping as the session did, and runs only its stage. */
public final class StageTask implements SetAside {
    private final Messages.Order order;
    private final Messages.Share share;
    private final Splittable.Splits splits;
    private final Resources resources;
    private final Stages stages;
    private final Vertex.Outlet driver;
    private final StagedPart.Writer setAside;
    private final Map<String, ReadRequest> requests = new HashMap<>();
    private boolean counting;

    public StageTask(String orderText, String shareText, Splittable.Splits splits, Memory memory) {
        order = Json.MAPPER.readValue(orderText, Messages.Order.class);
        share = Json.MAPPER.readValue(shareText, Messages.Share.class);
        this.splits = splits;
        Blueprint blueprint = order.blueprint();
        Origins origins = new Origins();
        order.origins().forEach(origin -> origins.register(origin.name(), origin.unit()));
        resources = new Resources(1, blueprint.batchRows(), memory, origins, blueprint.errorLimit(), this);
        stages = new Stages(blueprint.plan(resources, this::note).groups().get(order.group()), blueprint.session());
        if (stages.fingerprint() != order.fingerprint()) {
            throw new IllegalStateException("A task planned the mapping differently from its session");
        }
        stages.cut(order.stages());
        driver = stages.drivers(order.stage()).get(share.driver());
        setAside = new StagedPart.Writer(Path.of(order.folder()), Long.MAX_VALUE);
    }

    private RowSource note(ReadRequest request) {
        if (Blueprint.groupOf(request.context()) == order.group()) {
            requests.put(request.context().name(), request);
        }
        return () -> {
            throw new IllegalStateException(
                    "A task cannot read " + request.context().name());
        };
    }

    /** The rows of its staged part as encoded batches, each with the number of the task that it is for. */
    public Iterator<Map.Entry<Integer, byte[]>> deal() {
        return new Dealer(
                new StagedPart.Reader(List.of(Objects.requireNonNull(share.part()))),
                Field.types(driver.fields()),
                Objects.requireNonNull(stages.keysAfter(driver)),
                order.bounds());
    }

    /** Gives its result. It throws only where another attempt may do better. */
    public String run(Iterator<byte[]> dealt) {
        if (share.question() != null) {
            return splits.survey(request(), share.question());
        }
        Fragment fragment = inputs(dealt);
        List<Vertex> vertices = stages.of(order.stage());
        vertices.forEach(vertex -> fragment.add(vertex, vertex.node.operator()));
        Map<String, StagedSink> exports = new HashMap<>();
        for (Vertex.Outlet exit : stages.exits(order.stage())) {
            StagedSink export = new StagedSink(Path.of(order.folder()), order.partBytes(), stages.keysAfter(exit));
            fragment.drain(fragment.feeder(exit), exit.fields(), Fragment.uncounted(export, false));
            exports.put(exit.id(), export);
        }
        List<Node> called = vertices.stream()
                .flatMap(vertex -> vertex.called().stream())
                .distinct()
                .toList();
        Map<String, Messages.Rows> exits = new HashMap<>();
        Messages.Refused refused = null;
        try (setAside) {
            new Execution(List.of(new Execution.Group(caches(), called, fragment.nodes)), resources).run();
            exports.forEach((id, export) -> exits.put(id, export.rows()));
        } catch (Failure failure) {
            if (failure.category() != Failure.Category.DATA && failure.category() != Failure.Category.USER) {
                throw failure;
            }
            refused = new Messages.Refused(failure.category(), failure.getMessage());
        }
        return Messages.write(new Messages.Result(
                stages.tallies(order.stage()).values().stream()
                        .map(Tally::snapshot)
                        .toList(),
                exits,
                setAside.finish(),
                refused));
    }

    private ReadRequest request() {
        return Objects.requireNonNull(requests.get(driver.vertex().name()));
    }

    private StagedSource whole(String id, List<Field> fields) {
        return StagedSource.of(
                new StagedPart.Reader(Objects.requireNonNull(order.whole().get(id))), fields);
    }

    private List<Node> caches() {
        Fragment fragment = new Fragment();
        for (Node cache : stages.caches(order.stage())) {
            List<Field> fields = cache.inlets().getFirst().fields();
            fragment.drain(fragment.source(whole(cache.tally().step(), fields)), fields, cache.copy(cache.operator()));
        }
        return fragment.nodes;
    }

    /** Every task reads the caches and the side inputs, but the session counts the one and the first task the other. */
    private Fragment inputs(Iterator<byte[]> dealt) {
        Fragment fragment = new Fragment();
        if (share.first()) {
            fragment.source(this::startCounting);
        }
        stages.sides(order.stage()).forEach(side -> fragment.bring(side, whole(side.id(), side.fields())));
        if (!share.first()) {
            fragment.source(this::startCounting);
        }
        if (share.split() != null) {
            fragment.add(driver.vertex(), new SourceOperator(splits.reader(request(), share.split())));
        } else {
            fragment.bring(
                    driver,
                    StagedSource.of(
                            share.part() == null ? dealt : new StagedPart.Reader(List.of(share.part())),
                            driver.fields()));
        }
        return fragment;
    }

    private RowSource.@Nullable Chunk startCounting() {
        stages.tallies(order.stage()).values().forEach(Tally::clear);
        counting = true;
        return null;
    }

    @Override
    public void failed(FailedRow row) {
        keep(new Messages.Aside(row, row.step(), List.of(), new byte[0]));
    }

    @Override
    public void rejected(String step, List<Field> fields, Batch rows) {
        keep(new Messages.Aside(null, step, fields, rows.encode()));
    }

    private void keep(Messages.Aside aside) {
        if (counting) {
            setAside.add(Json.MAPPER.writeValueAsBytes(aside));
        }
    }
}
