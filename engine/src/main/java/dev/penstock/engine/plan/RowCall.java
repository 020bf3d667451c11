package dev.penstock.engine.plan;

import dev.penstock.engine.batch.Batch;
import dev.penstock.engine.batch.LongVector;
import dev.penstock.engine.batch.Vector;
import dev.penstock.engine.flow.Count;
import dev.penstock.engine.flow.Tally;
import dev.penstock.expression.Kind;
import dev.penstock.expression.Type;
import dev.penstock.expression.check.Term;
import dev.penstock.expression.compile.Generator;
import dev.penstock.expression.compile.Operand;
import dev.penstock.model.step.StoredProcedure;
import java.util.List;
import java.util.function.Function;

/** Carries the arguments and the result of a call between generated code and a {@link CalledOperator}. */
public final class RowCall {
    private static final long[] NO_POSITION = {0};

    private final List<Type> types;
    private final Function<Batch, Vector> caller;
    private Vector[] arguments;

    private RowCall(List<Type> types, Function<Batch, Vector> caller) {
        this.types = types;
        this.caller = caller;
        arguments = new Vector[types.size()];
    }

    static Operand emit(
            Term.Hosted call, List<Operand> operands, Generator code, CalledOperator operator, Tally tally) {
        List<Type> types = call.parts().stream().map(Term::type).toList();
        String carrier = code.source().own(RowCall.class, () -> new RowCall(types, caller(call, operator, tally)));
        for (int i = 0; i < operands.size(); i++) {
            Operand operand = operands.get(i);
            String vector = "((" + vectorClass(types.get(i)) + ") " + carrier + ".argument(" + i + "))";
            code.line("if (" + operand.isNull() + ") { " + vector + ".setNull(0); } else { " + vector + ".set(0, "
                    + operand.value() + (types.get(i).kind() == Kind.BOOLEAN ? " ? 1L : 0L" : "") + "); }");
        }
        String found = code.source().name();
        Class<?> holder = call.type().kind().carrier();
        Operand result = code.declare(call.type());
        code.line(vectorClass(call.type()) + " " + found + " = (" + vectorClass(call.type()) + ") " + carrier
                + ".call();");
        code.line("if (!" + found + ".isNull(0)) {");
        code.assign(
                result,
                new Operand(
                        found
                                + (holder == boolean.class
                                        ? ".isTrue(0)"
                                        : holder.isPrimitive()
                                                ? ".get(0)"
                                                : ".get(0, " + code.source().scratch(holder) + ")"),
                        "false"));
        code.line("}");
        return result;
    }

    private static Function<Batch, Vector> caller(Term.Hosted call, CalledOperator operator, Tally tally) {
        if (call.function().equals(StoredProcedure.FURTHER_OUTPUT)) {
            return given -> operator.output((int) ((LongVector) given.column(0)).get(0));
        }
        Function<Batch, Vector> caller = operator.caller();
        return given -> {
            Vector result = caller.apply(given);
            tally.add(Count.IN, 1);
            tally.add(Count.OUT, 1);
            return result;
        };
    }

    private static String vectorClass(Type type) {
        return Vector.of(type, 0).getClass().getName();
    }

    /** A fresh vector of one row. */
    public Vector argument(int number) {
        arguments[number] = Vector.of(types.get(number), 1);
        return arguments[number];
    }

    public Vector call() {
        return caller.apply(new Batch(arguments, 1, NO_POSITION, null));
    }
}
