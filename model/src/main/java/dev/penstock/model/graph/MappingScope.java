package dev.penstock.model.graph;

import dev.penstock.expression.Settings;
import dev.penstock.expression.Type;
import dev.penstock.expression.check.Scope;
import dev.penstock.expression.check.Term;
import dev.penstock.model.Names;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What every expression of a mapping can read: its parameters and the built-in variables. */
public final class MappingScope implements Scope {
    private static final Map<String, Type> BUILT_IN = Map.of(
            "SESSSTARTTIME", Type.DATETIME,
            "WORKFLOWSTARTTIME", Type.DATETIME,
            "$PMFolderName", Type.STRING,
            "$PMMappingName", Type.STRING,
            "$PMSessionName", Type.STRING,
            "$PMWorkflowName", Type.STRING,
            "$PMWorkflowRunId", Type.STRING);

    private final Map<String, Term> values = Names.map();

    /** A name without a value can be checked, but not run. */
    public MappingScope(Graph graph, Settings settings, Map<String, Term.Constant> known) {
        BUILT_IN.forEach((name, type) -> values.put(name, new Term.Reference(type, name)));
        graph.mapping()
                .parameters()
                .forEach(parameter -> values.put(
                        parameter.name(), new Term.Reference(settings.held(parameter.type()), parameter.name())));
        values.putAll(known);
    }

    public static MappingScope unknownValues(Graph graph, Settings settings) {
        return new MappingScope(graph, settings, Map.of());
    }

    @Override
    public @Nullable Term find(String name) {
        return values.get(name);
    }

    @Override
    public Collection<String> names() {
        return values.keySet();
    }
}
