package dev.penstock.model.step;

import dev.penstock.expression.Settings;
import dev.penstock.expression.check.Checker;
import dev.penstock.expression.check.Term;
import dev.penstock.expression.syntax.Syntax;
import dev.penstock.model.graph.Graph;

/** A step that expressions can call by name, as in {@code :LKP.name(...)}. */
public interface Called {
    String callPrefix();

    /** @throws Mistake if the call does not fit the step */
    Term call(Syntax.Call call, Checker caller, Graph graph, Settings settings);
}
