package dev.penstock.connectors.jdbc;

import dev.penstock.engine.batch.Batch;
import dev.penstock.engine.batch.Field;
import dev.penstock.engine.flow.ErrorsOnly;
import dev.penstock.engine.loop.ProgramBuilder;
import dev.penstock.engine.loop.RowProgram;
import dev.penstock.engine.plan.StepContext;
import dev.penstock.expression.Type;
import dev.penstock.expression.check.Converter;
import dev.penstock.expression.check.Term;
import dev.penstock.expression.error.RowError;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Converts columns between a database's types and those of ports, by the rules and with the code of any link. */
public final class Fitting {
    /** One column of the result. {@code from} is its number in the batch given, or -1 for NULLs. */
    public record Move(int from, Type fromType, Field to) {}

    /** Hears of a row that is left out. */
    @FunctionalInterface
    public interface Errors {
        void at(int row, String port, RowError error);
    }

    private final RowProgram program;

    /** Every conversion must be {@link Converter#isPossible possible}. */
    public Fitting(List<Move> moves, Converter.Digits digits, StepContext context) {
        ProgramBuilder builder = context.program((String column) -> Integer.parseInt(column));
        Converter converter = new Converter(context.settings());
        for (Move move : moves) {
            Type to = move.to().type();
            Term value = move.from() < 0
                    ? new Term.Constant(to, null)
                    : converter.convert(new Term.Reference(move.fromType(), Integer.toString(move.from())), to, digits);
            builder.output(move.to().name(), to, value);
        }
        program = builder.build();
    }

    /** Any thread may call this. */
    public Batch apply(Batch batch, Errors errors) {
        return program.runner().apply(batch, new Reporting(errors));
    }

    /** A conversion remembers no rows and emits none, so errors are all that it has to say. */
    private record Reporting(Errors errors) implements ErrorsOnly {
        @Override
        public void fail(Batch input, int row, String port, RowError error) {
            errors.at(row, port, error);
        }

        @Override
        public void fail(long position, Map<String, @Nullable String> values, String port, RowError error) {
            throw error;
        }
    }
}
