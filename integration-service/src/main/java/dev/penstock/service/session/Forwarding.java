package dev.penstock.service.session;

import dev.penstock.engine.flow.Operator;
import dev.penstock.engine.flow.RowSource;
import dev.penstock.engine.plan.Connectors;
import dev.penstock.engine.plan.KeyedReader;
import dev.penstock.engine.plan.ReadRequest;
import dev.penstock.engine.plan.StepContext;
import dev.penstock.engine.plan.WriteRequest;
import org.jspecify.annotations.Nullable;

/** Connectors that leave all to others, for a subclass to change one part. */
public class Forwarding implements Connectors {
    private final Connectors others;

    protected Forwarding(Connectors others) {
        this.others = others;
    }

    @Override
    public RowSource reader(ReadRequest request) {
        return others.reader(request);
    }

    @Override
    public @Nullable KeyedReader keyedReader(ReadRequest request, int[] keyColumns, boolean ignoreCase) {
        return others.keyedReader(request, keyColumns, ignoreCase);
    }

    @Override
    public Operator writer(WriteRequest request) {
        return others.writer(request);
    }

    @Override
    public Operator caller(StepContext context, @Nullable String connection) {
        return others.caller(context, connection);
    }
}
