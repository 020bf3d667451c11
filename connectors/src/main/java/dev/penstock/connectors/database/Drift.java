package dev.penstock.connectors.database;

import dev.penstock.connectors.jdbc.Fitting;
import dev.penstock.connectors.jdbc.SqlColumn;
import dev.penstock.connectors.jdbc.SqlTable;
import dev.penstock.engine.batch.Field;
import dev.penstock.expression.Kind;
import dev.penstock.expression.Type;
import dev.penstock.expression.check.Converter;
import dev.penstock.expression.error.Failure;
import dev.penstock.expression.error.Suggestion;
import dev.penstock.model.Column;
import dev.penstock.model.Dataset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Compares a definition with its table as it is now. What a step needs and cannot have is an error; the rest is logged. */
final class Drift {
    private Drift() {}

    static void report(String step, Dataset definition, SqlTable table, Consumer<String> log) {
        List<String> differences = new ArrayList<>();
        List<SqlColumn> added = new ArrayList<>(table.columns());
        for (Column column : definition.columns()) {
            SqlColumn actual = table.column(column.name());
            added.remove(actual);
            if (actual == null) {
                differences.add(column.name() + " is gone");
            } else if (outgrows(actual.type(), column.type())) {
                differences.add(column.name() + " is " + actual.type() + ", not " + column.type());
            }
        }
        added.forEach(column -> differences.add(column.name() + " is not in the definition"));
        if (!differences.isEmpty()) {
            log.accept(step + ": table " + table + " differs from the definition " + definition.name() + ": "
                    + String.join("; ", differences));
        }
    }

    private static boolean outgrows(Type actual, Type declared) {
        Kind kind = actual.kind();
        if (kind != declared.kind()) {
            boolean wholes = kind.isWhole() && declared.kind().isWhole();
            return wholes
                    ? kind.compareTo(declared.kind()) > 0
                    : !(kind.isNumber() && declared.kind().isNumber())
                            && !(kind.isTime() && declared.kind().isTime());
        }
        return declared.precision() > 0
                && (actual.precision() > declared.precision() || actual.scale() > declared.scale());
    }

    static SqlColumn column(String step, SqlTable table, String name) {
        SqlColumn column = table.column(name);
        if (column == null) {
            String near = Suggestion.among(
                    name, table.columns().stream().map(SqlColumn::name).toList());
            throw Failure.data(step + ": table " + table + " has no column " + name
                    + (near.isEmpty() ? "; import its definition again" : near));
        }
        return column;
    }

    static Fitting.Move move(String step, int index, SqlColumn column, Field port) {
        requireConvertible(
                step,
                column,
                port,
                Converter.isPossible(column.type().kind(), port.type().kind()));
        return new Fitting.Move(index, column.type(), port);
    }

    static void requireConvertible(String step, SqlColumn column, Field port, boolean possible) {
        if (!possible) {
            throw Failure.data(
                    step + ": column " + column.name() + " is " + column.typeName() + " in the database, and port "
                            + port.name() + " is " + port.type() + "; correct the definition or import it again");
        }
    }
}
