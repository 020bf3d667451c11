package dev.penstock.service.session;

import dev.penstock.engine.flow.Need;
import dev.penstock.engine.flow.Operator;
import dev.penstock.engine.flow.RowSource;
import dev.penstock.engine.flow.Worker;
import org.jspecify.annotations.Nullable;

/** A writer whose rows something else sees first. */
public record Tapped(Operator writer, Worker tap) implements Operator {
    @Override
    public Need need() {
        return writer.need();
    }

    @Override
    public void open() {
        writer.open();
    }

    @Override
    public Worker worker(int input) {
        Worker writing = writer.worker(input);
        return (batch, out) -> {
            tap.process(batch, out);
            writing.process(batch, out);
        };
    }

    @Override
    public void finish(int input) {
        writer.finish(input);
    }

    @Override
    public boolean awaitsOthers() {
        return writer.awaitsOthers();
    }

    @Override
    public @Nullable RowSource remaining() {
        return writer.remaining();
    }

    @Override
    public void cancel() {
        writer.cancel();
    }

    @Override
    public void close() {
        writer.close();
    }
}
