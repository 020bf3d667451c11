package dev.penstock.connectors.database;

import dev.penstock.connectors.jdbc.Routine;
import dev.penstock.connectors.jdbc.SqlParameters;
import dev.penstock.engine.batch.Batch;
import dev.penstock.engine.batch.Field;
import dev.penstock.engine.batch.LongVector;
import dev.penstock.engine.batch.Vector;
import dev.penstock.engine.flow.Need;
import dev.penstock.engine.flow.Worker;
import dev.penstock.engine.plan.CalledOperator;
import dev.penstock.engine.plan.StepContext;
import dev.penstock.expression.Type;
import dev.penstock.expression.error.Failure;
import dev.penstock.expression.error.RowError;
import dev.penstock.model.step.Port;
import dev.penstock.model.step.StoredProcedure;
import java.util.BitSet;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Calls a stored procedure or function: for each row, from expressions, or once as it is opened. */
final class ProcedureOperator implements CalledOperator {
    private static final Pattern CALL =
            Pattern.compile("(?is)\\s*(?:(?:call|exec|execute)\\s+)?([^(;\\s]+)\\s*(?:\\((.*)\\))?[;\\s]*");

    private final StoredProcedure step;
    private final StepContext context;
    private final Transaction transaction;
    private final RowStatements statements;
    private final SqlParameters parameters;
    private final Routine routine;
    private final int[] arguments;
    private final int[] emitted;
    private final Map<Thread, Vector[]> latest = Collections.synchronizedMap(new WeakHashMap<>());

    ProcedureOperator(StoredProcedure step, StepContext context, Transaction transaction) {
        this.step = step;
        this.context = context;
        this.transaction = transaction;
        statements = new RowStatements(context, transaction, false);
        parameters = SqlParameters.of(context.job(), transaction.database.dialect());
        routine = new Routine(parameters.fillName(step.procedureName()), step.parameters(), step.result());
        arguments = context.inputs(
                0, step.parameters().stream().filter(Port::enters).toList());
        emitted =
                context.outputs(0).stream().mapToInt(routine.outputs()::indexOf).toArray();
    }

    @Override
    public Need need() {
        return Need.ONE_STREAM;
    }

    @Override
    public void open() {
        statements.open();
        transaction.changed();
        if (step.when() != StoredProcedure.When.EACH_ROW) {
            Matcher call = CALL.matcher(Objects.requireNonNullElse(TableRead.given(step.call()), step.procedureName()));
            if (!call.matches()) {
                throw Failure.user("Step " + step.name() + ": write the call as NAME(ARGUMENTS)");
            }
            String name = parameters.fillName(call.group(1));
            // With the name before them, the arguments stand where values do.
            String given = parameters.fill("f(" + Objects.requireNonNullElse(call.group(2), "") + ")");
            transaction.call("Step " + step.name() + " cannot call " + name, client -> {
                client.dialect().callOnce(client, name, given.substring(2, given.length() - 1));
                return null;
            });
        }
    }

    private Batch call(Batch inputs, int row) {
        return statements.run(false, client -> {
            Routine.Returned returned = client.dialect().call(client, routine, inputs, row);
            return statements.fit(returned.columns(), returned.row(), routine.outputs());
        });
    }

    private Vector[] outputs(int rows) {
        return Vector.of(Field.types(context.fields(routine.outputs())), rows);
    }

    private static void copy(Batch returned, Vector[] outputs, int row) {
        for (int i = 0; i < outputs.length; i++) {
            if (returned.size() == 0) {
                outputs[i].setNull(row);
            } else {
                outputs[i].copy(row, returned.column(i), 0);
            }
        }
    }

    @Override
    public Worker worker(int input) {
        return (batch, out) -> {
            Batch inputs = batch.project(arguments);
            Vector[] outputs = outputs(batch.size());
            BitSet failed = new BitSet();
            out.awaitTurn();
            for (int row = 0; row < batch.size(); row++) {
                try {
                    copy(call(inputs, row), outputs, row);
                } catch (RowError error) {
                    out.fail(batch, row, "", error);
                    failed.set(row);
                }
            }
            out.emit(batch.with(outputs).project(emitted).keep(row -> !failed.get(row)));
        };
    }

    /** The last argument of a call is the number of the output that it wants, or -1 for none. */
    @Override
    public Function<Batch, Vector> caller() {
        return given -> {
            Vector[] outputs = outputs(1);
            copy(call(given, 0), outputs, 0);
            latest.put(Thread.currentThread(), outputs);
            int wanted = (int) ((LongVector) given.column(given.width() - 1)).get(0);
            return wanted < 0 ? Vector.nulls(Type.INTEGER, 1) : outputs[wanted];
        };
    }

    @Override
    public Vector output(int number) {
        return Objects.requireNonNull(latest.get(Thread.currentThread()))[number];
    }

    @Override
    public void cancel() {
        transaction.database.cancel();
    }
}
