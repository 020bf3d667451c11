package dev.penstock.model.step;

import dev.penstock.expression.Settings;
import dev.penstock.expression.Type;
import dev.penstock.expression.check.Checker;
import dev.penstock.model.catalog.Problems;
import dev.penstock.model.graph.Graph;
import java.util.stream.Stream;

/** What a step validates itself with. The checker reads its input ports, its variable ports and the parameters. */
public record StepCheck(Graph graph, Shape shape, Settings settings, Checker checker, Problems problems) {
    /** Checks the expressions of the variable and output ports. */
    public void expressions() {
        Stream.concat(shape.variables().stream(), shape.outputs().stream().flatMap(group -> group.ports().stream()))
                .forEach(port -> {
                    String expression = port.expression();
                    if (expression != null) {
                        expression(port.name(), expression, port.type());
                    }
                });
    }

    /** @param label the port or property to blame */
    public void expression(String label, String expression, Type type) {
        problems.port(label).catching(() -> checker.check(expression, settings.held(type)));
    }

    public void condition(String label, String condition) {
        problems.port(label).catching(() -> checker.condition(condition));
    }
}
