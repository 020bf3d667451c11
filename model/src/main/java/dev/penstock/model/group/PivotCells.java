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
import dev.penstock.expression.value.Decimal;
import dev.penstock.model.Names;
import dev.penstock.model.step.Pivot;
import dev.penstock.model.step.Port;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Checks the columns of a Pivot, each of which is the step's value over only the rows with one key. */
public final class PivotCells {
    private final Pivot step;
    private final Checker rows;
    private final Settings settings;
    private final GroupScope groups;
    private final Map<String, Integer> cells = Names.map();
    private @Nullable Term inAnyCell;

    public PivotCells(Pivot step, Checker rows, Settings settings) {
        this.step = step;
        this.rows = rows;
        this.settings = settings;
        groups = new GroupScope(rows, settings, GroupScope.Level.GROUP);
    }

    public GroupScope groups() {
        return groups;
    }

    /**
     * Gives each column a cell, so that a row is looked up once and not held against every column.
     *
     * @return a term over the rows: the number of a row's cell, or 0. Null unless every column stands for a constant
     */
    public @Nullable Term numberCells() {
        List<Term> keys = step.columns().stream().map(this::key).toList();
        if (!keys.stream().allMatch(Term.Constant.class::isInstance)
                || keys.stream().allMatch(PivotCells::isNull)) {
            return null;
        }
        List<Term> sought = new ArrayList<>(List.of(pivotOn()));
        Map<Object, Integer> numbers = new HashMap<>();
        int ofNull = keys.stream().anyMatch(PivotCells::isNull) ? keys.size() : 0;
        for (int i = 0; i < keys.size(); i++) {
            Term.Constant key = (Term.Constant) keys.get(i);
            cells.put(
                    step.columns().get(i).name(),
                    isNull(key)
                            ? ofNull
                            : numbers.computeIfAbsent(identity(key), unused -> {
                                sought.add(key);
                                return sought.size() - 1;
                            }));
        }
        Term place = groups.apply("INDEXOF", sought, written(step.columns().getFirst()));
        Term number = new Term.Fallback(Type.BIGINT, place, Term.Constant.of(ofNull), false);
        inAnyCell = new Term.Test("!=", number, Term.Constant.of(0));
        return number;
    }

    private static Object identity(Term.Constant key) {
        return key.value() instanceof Decimal number
                ? number.toBigDecimal().stripTrailingZeros()
                : String.valueOf(Evaluation.text(key));
    }

    private static boolean isNull(Term key) {
        return key instanceof Term.Constant constant && constant.value() == null;
    }

    /** A term over the groups. */
    public Term cell(Port column) {
        return groups.restricted(
                step.value(),
                settings.held(column.type()),
                inAnyCell != null ? inAnyCell : belongs(List.of(column)),
                cells.getOrDefault(column.name(), 0));
    }

    /** A term over the rows: whether a row belongs in any column. */
    public Term belongs() {
        return inAnyCell != null ? inAnyCell : belongs(step.columns());
    }

    private Term belongs(List<Port> columns) {
        if (columns.size() > 1) {
            int half = columns.size() / 2;
            return new Term.Logic(
                    false, belongs(columns.subList(0, half)), belongs(columns.subList(half, columns.size())));
        }
        Term key = key(columns.getFirst());
        return isNull(key)
                ? new Term.IsNull(pivotOn())
                : groups.apply("=", List.of(pivotOn(), key), written(columns.getFirst()));
    }

    private Term pivotOn() {
        return rows.check(Names.quote(step.pivotOn()));
    }

    private static Syntax written(Port column) {
        String expression = column.expression();
        return expression != null ? SyntaxReader.read(expression) : new Syntax.StringLiteral(column.name(), 0, 0);
    }

    /** The value that a column stands for. */
    private Term key(Port column) {
        Syntax key = written(column);
        Term value = rows.convert(rows.check(key), Type.of(pivotOn().type().kind()), Converter.Digits.GUARDED, key);
        if (value instanceof Term.Constant || value.contains(Term.Reference.class::isInstance)) {
            return value;
        }
        try {
            return Evaluation.of(value, settings);
        } catch (RowError wrong) {
            throw key.mistake("This column stands for no value of " + step.pivotOn() + ": " + wrong.getMessage());
        }
    }
}
