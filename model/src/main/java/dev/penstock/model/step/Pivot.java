package dev.penstock.model.step;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.penstock.expression.error.Mistake;
import dev.penstock.expression.syntax.SyntaxReader;
import dev.penstock.model.group.GroupScope;
import dev.penstock.model.group.PivotCells;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns the values of one port into columns, with a row for each group.
 *
 * @param value what each cell holds, such as {@code SUM(amount)}; its aggregates see only the rows of their column
 * @param columns the expression of each is the value of {@code pivotOn} that it stands for; without one, its name is
 * @param dropOthers filter out a row that belongs in no column, in place of a row error
 */
@JsonTypeName("pivot")
public record Pivot(
        String name,
        @Nullable String description,
        List<String> groupBy,
        String pivotOn,
        String value,
        List<Port> columns,
        boolean dropOthers,
        List<Port> ports)
        implements Transformation {
    public Pivot {
        groupBy = List.copyOf(groupBy);
        columns = List.copyOf(columns);
        ports = List.copyOf(ports);
    }

    @Override
    public Shape shape(Surroundings around) {
        List<Port> inputs = around.complete(ports);
        Stream<Port> kept = inputs.stream().filter(port -> PortNames.among(groupBy, port.name()));
        Stream<Port> cells = columns.stream().map(port -> Port.of(port.name(), port.type(), Port.Direction.OUTPUT));
        return Shape.active(
                List.of(new Shape.Group(Shape.MAIN, inputs)),
                List.of(new Shape.Group(Shape.MAIN, Stream.concat(kept, cells).toList())));
    }

    @Override
    public void validate(StepCheck check) {
        PortNames.requireInputs(check, "groupBy", groupBy);
        PortNames.requireInputs(check, "pivotOn", List.of(pivotOn));
        PortNames.requireNoComputed(check, ports);
        check.problems().port("value").catching(() -> {
            if (GroupScope.depth(SyntaxReader.read(value)) == 0) {
                throw new Mistake("needs an aggregate, such as SUM(amount) or FIRST(note)", 0, value.length());
            }
        });
        if (check.checker().scope().find(pivotOn) != null) {
            PivotCells cells = new PivotCells(this, check.checker(), check.settings());
            columns.forEach(column -> check.problems().port(column.name()).catching(() -> cells.cell(column)));
        }
        if (columns.isEmpty()) {
            check.problems().port("columns").error("a Pivot needs at least one column");
        }
    }
}
