package dev.penstock.model.group;

import dev.penstock.expression.Settings;
import dev.penstock.expression.Type;
import dev.penstock.expression.check.Checker;
import dev.penstock.expression.check.Scope;
import dev.penstock.expression.check.Term;
import dev.penstock.expression.error.Mistake;
import dev.penstock.expression.syntax.SyntaxReader;
import dev.penstock.model.step.Port;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The scopes of an Aggregator's output ports.
 *
 * @param overall for nested aggregates, whose arguments are terms over the groups
 */
public record Aggregation(GroupScope groups, @Nullable GroupScope overall) {
    public static Aggregation of(List<Port> outputs, Checker rows, Settings settings) {
        GroupScope groups = new GroupScope(rows, settings, GroupScope.Level.GROUP);
        boolean nested = outputs.stream().map(Port::expression).anyMatch(expression -> isNested(expression, groups));
        return new Aggregation(
                groups, nested ? new GroupScope(groups.checker(), settings, GroupScope.Level.NESTED) : null);
    }

    private static boolean isNested(@Nullable String expression, Scope scope) {
        try {
            return expression != null && GroupScope.depth(SyntaxReader.read(scope.paste(expression))) > 1;
        } catch (Mistake reportedWithItsPort) {
            return false;
        }
    }

    public Term term(String expression, Type port) {
        return (overall != null ? overall : groups).term(expression, port);
    }
}
