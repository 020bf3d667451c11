package dev.penstock.engine.source;

import dev.penstock.engine.batch.Field;
import dev.penstock.engine.flow.Need;
import dev.penstock.engine.flow.Operator;
import dev.penstock.engine.flow.RowSource;
import dev.penstock.engine.flow.Worker;
import dev.penstock.engine.plan.ReadRequest;
import dev.penstock.engine.plan.StepContext;
import dev.penstock.model.Column;
import dev.penstock.model.Names;
import dev.penstock.model.Source;
import dev.penstock.model.graph.Graph;
import dev.penstock.model.step.Port;
import dev.penstock.model.step.SourceInstance;
import dev.penstock.model.step.SourceQualifier;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Emits what a connector reads for a source or a Source Qualifier. */
public final class SourceOperator implements Operator {
    private final RowSource reader;

    public SourceOperator(RowSource reader) {
        this.reader = reader;
    }

    public static SourceOperator of(StepContext context) {
        ReadRequest.Table table = table(context, context.node());
        List<ReadRequest.Wanted> columns = context.outputs(0).stream()
                .map(port -> wanted(context, port, table, port.name()))
                .toList();
        return read(new ReadRequest(context, List.of(table), columns, ReadRequest.Query.ALL, linkedPorts(context)));
    }

    public static SourceOperator of(SourceQualifier step, StepContext context) {
        return read(request(step, context, context.outputs(0), linkedPorts(context)));
    }

    /** @param linkedPorts as {@link ReadRequest} has them */
    public static ReadRequest request(
            SourceQualifier step, StepContext context, List<Port> ports, List<String> linkedPorts) {
        List<ReadRequest.Table> tables = context.job().graph().sourcesOf(step).stream()
                .map(source -> table(context, source))
                .toList();
        Map<String, Graph.Wire> wires =
                Names.index(context.node().wires(), wire -> wire.toPort().name());
        ReadRequest.Query query = new ReadRequest.Query(
                step.filter(),
                step.join(),
                step.sortedPorts(),
                step.distinct(),
                step.query(),
                step.preSql(),
                step.postSql());
        Function<Port, ReadRequest.Wanted> wanted = port -> {
            Graph.Wire wire = wires.get(port.name());
            return wire == null
                    ? new ReadRequest.Wanted(new Field(port.name(), context.type(port)), null, null)
                    : wanted(
                            context,
                            port,
                            table(context, wire.from().node()),
                            wire.fromPort().name());
        };
        return new ReadRequest(context, tables, ports.stream().map(wanted).toList(), query, linkedPorts);
    }

    private static SourceOperator read(ReadRequest request) {
        return new SourceOperator(request.context().job().connectors().reader(request));
    }

    private static List<String> linkedPorts(StepContext context) {
        Graph.Outlet outlet = new Graph.Outlet(context.node(), 0);
        Set<Port> linked = context.job().graph().nodes().stream()
                .flatMap(node -> node.wires().stream())
                .filter(wire -> wire.from().equals(outlet))
                .map(Graph.Wire::fromPort)
                .collect(Collectors.toSet());
        return context.node().outputs().getFirst().ports().stream()
                .filter(linked::contains)
                .map(Port::name)
                .toList();
    }

    private static ReadRequest.Table table(StepContext context, Graph.Node source) {
        String definition = ((SourceInstance) source.step()).sourceName();
        return new ReadRequest.Table(source.name(), (Source) context.job()
                .graph()
                .folder()
                .locate(Source.class, definition)
                .orElseThrow()
                .definition());
    }

    private static ReadRequest.Wanted wanted(StepContext context, Port port, ReadRequest.Table table, String column) {
        Column found = table.definition().columns().stream()
                .filter(each -> each.name().equals(column))
                .findFirst()
                .orElseThrow();
        return new ReadRequest.Wanted(new Field(port.name(), context.type(port)), table, found);
    }

    @Override
    public Need need() {
        return Need.ANY_ROWS;
    }

    @Override
    public void open() {
        reader.open();
    }

    @Override
    public Worker worker(int input) {
        throw new IllegalStateException("A source has no input");
    }

    @Override
    public RowSource remaining() {
        return reader;
    }

    @Override
    public void cancel() {
        reader.cancel();
    }

    @Override
    public void close() {
        reader.close();
    }
}
