package dev.penstock.model.group;

import dev.penstock.expression.Settings;
import dev.penstock.expression.Type;
import dev.penstock.expression.check.Checker;
import dev.penstock.expression.check.Converter;
import dev.penstock.expression.check.Term;
import dev.penstock.expression.compile.Evaluation;
import dev.penstock.expression.error.RowError;
import dev.penstock.expression.syntax.Syntax;
import dev.penstock.expression.syntax.SyntaxReader;
import dev.penstock.model.Names;
import dev.penstock.model.step.Pivot;
import dev.penstock.model.step.Port;
import java.util.List;

/** Checks the columns of a Pivot, each of which is the step's value over only the rows with one key. */
public final class PivotCells {
    private final Pivot step;
    private final Checker rows;
    private final Settings settings;
    private final GroupScope groups;

    public PivotCells(Pivot step, Checker rows, Settings settings) {
        this.step = step;
        this.rows = rows;
        this.settings = settings;
        groups = new GroupScope(rows, settings, GroupScope.Level.GROUP);
    }

    public GroupScope groups() {
        return groups;
    }

    /** A term over the groups. */
    public Term cell(Port column) {
        return groups.restricted(step.value(), settings.held(column.type()), belongs(List.of(column)));
    }

    /** A term over the rows: whether a row belongs in one of these columns. */
    public Term belongs(List<Port> columns) {
        if (columns.size() > 1) {
            int half = columns.size() / 2;
            return new Term.Logic(
                    false, belongs(columns.subList(0, half)), belongs(columns.subList(half, columns.size())));
        }
        Port column = columns.getFirst();
        String written = column.expression();
        Syntax key = written != null ? SyntaxReader.read(written) : new Syntax.StringLiteral(column.name(), 0, 0);
        Term port = rows.check(Names.quote(step.pivotOn()));
        Term value = rows.convert(rows.check(key), Type.of(port.type().kind()), Converter.Digits.GUARDED, key);
        if (!(value instanceof Term.Constant) && !value.contains(Term.Reference.class::isInstance)) {
            try {
                value = Evaluation.of(value, settings);
            } catch (RowError wrong) {
                throw key.mistake("This column stands for no value of " + step.pivotOn() + ": " + wrong.getMessage());
            }
        }
        return value instanceof Term.Constant constant && constant.value() == null
                ? new Term.IsNull(port)
                : groups.apply("=", port, value, key);
    }
}
