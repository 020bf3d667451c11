package dev.penstock.service.session;

import dev.penstock.engine.flow.BeforeWriter;
import dev.penstock.engine.flow.Operator;
import dev.penstock.engine.flow.Worker;

/** A writer whose rows something else sees first. */
public record Tapped(Operator writer, Worker tap) implements BeforeWriter {
    @Override
    public Worker worker(int input) {
        Worker writing = writer.worker(input);
        return (batch, out) -> {
            tap.process(batch, out);
            writing.process(batch, out);
        };
    }
}
