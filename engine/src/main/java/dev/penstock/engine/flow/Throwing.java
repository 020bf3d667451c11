package dev.penstock.engine.flow;

import dev.penstock.engine.batch.Batch;
import dev.penstock.expression.error.RowError;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** For running a program on a row or two inside another step: a row error is thrown, and nothing else may happen. */
public enum Throwing implements Output {
    OUTPUT;

    @Override
    public void fail(Batch input, int row, String port, RowError error) {
        throw error;
    }

    @Override
    public void fail(long position, Map<String, @Nullable String> values, String port, RowError error) {
        throw error;
    }

    @Override
    public void emit(int group, Batch batch) {
        throw outside();
    }

    @Override
    public void count(Count count, long amount) {
        throw outside();
    }

    @Override
    public void reject(Batch input) {
        throw outside();
    }

    @Override
    public void awaitTurn() {
        // The step around it keeps the order.
    }

    @Override
    public void endTurn() {
        throw outside();
    }

    @Override
    public long chunk() {
        throw outside();
    }

    private static IllegalStateException outside() {
        return new IllegalStateException("These rows are in no pipeline");
    }
}
