package dev.penstock.expression.check;

import dev.penstock.expression.Type;
import dev.penstock.expression.syntax.Syntax;
import java.util.Locale;
import java.util.stream.IntStream;

/** The functions that change a mapping variable. The engine keeps its current value. */
final class VariableFunctions {
    private VariableFunctions() {}

    @Form(
            signature = "SETVARIABLE($$variable, value)",
            doc =
                    "Makes the value the variable's current one, for a row to insert or update, and gives the current value. NULL changes nothing.")
    static Term set(Arguments arguments) {
        return hosted(arguments.require(2, 2));
    }

    @Form(
            signature = "SETMAXVARIABLE($$variable, value)",
            doc = "Raises the variable's current value to this one, for a row to insert, and gives the current value.")
    static Term setMax(Arguments arguments) {
        return hosted(arguments.require(2, 2));
    }

    @Form(
            signature = "SETMINVARIABLE($$variable, value)",
            doc = "Lowers the variable's current value to this one, for a row to insert, and gives the current value.")
    static Term setMin(Arguments arguments) {
        return hosted(arguments.require(2, 2));
    }

    @Form(
            signature = "SETCOUNTVARIABLE($$variable)",
            doc =
                    "Adds 1 to the variable's current value for a row to insert, takes 1 for a row to delete, and gives the count.")
    static Term setCount(Arguments arguments) {
        if (!arguments.require(1, 1).get(0).type().kind().isWhole()) {
            throw arguments.call().mistake("SETCOUNTVARIABLE needs a variable that is a whole number");
        }
        return hosted(arguments);
    }

    /** Its parts are the start value and, if the function has one, the new value. */
    private static Term hosted(Arguments arguments) {
        Syntax first = arguments.call().arguments().getFirst();
        Type type =
                first instanceof Syntax.Name name ? arguments.checker().scope().variable(name.name()) : null;
        if (type == null) {
            throw first.mistake("This must be a mapping variable: a parameter with an aggregation");
        }
        return new Term.Hosted(
                type,
                arguments.call().name().toUpperCase(Locale.ROOT),
                ((Syntax.Name) first).name(),
                IntStream.range(0, arguments.size())
                        .mapToObj(index -> arguments.as(index, type))
                        .toList());
    }
}
