package dev.penstock.model;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.penstock.expression.Settings;
import dev.penstock.expression.check.Checker;
import dev.penstock.model.catalog.Folder;
import dev.penstock.model.catalog.Problems;
import dev.penstock.model.graph.UserFunctionScope;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression with a name, which the mappings of its folder call as {@code :UDF.name(arguments)}. */
@JsonTypeName("function")
public record UserFunction(String name, @Nullable String description, List<Column> arguments, String expression)
        implements Definition {
    public UserFunction {
        arguments = List.copyOf(arguments);
    }

    @Override
    public void validate(Folder folder, Problems problems) {
        Names.repeated(arguments, Column::name)
                .forEach(repeated -> problems.port(repeated).error("two arguments have this name"));
        problems.catching(
                () -> new Checker(UserFunctionScope.of(this, folder), Settings.powerCenter()).check(expression));
    }
}
