package dev.penstock.engine.plan;

import dev.penstock.engine.flow.Resources;
import dev.penstock.expression.Settings;
import dev.penstock.expression.check.Term;
import dev.penstock.model.Session;
import dev.penstock.model.graph.Graph;
import java.util.Map;

/**
 * A valid mapping with all that one run of it needs.
 *
 * @param values of the parameters and built-in variables, by name
 */
public record Job(
        Graph graph,
        Session session,
        Settings settings,
        Map<String, Term.Constant> values,
        SavedValues saved,
        Connectors connectors,
        Resources resources) {}
