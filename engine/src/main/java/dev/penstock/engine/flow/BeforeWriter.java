package dev.penstock.engine.flow;

import org.jspecify.annotations.Nullable;

/** A step that sees rows on their way to a writer, and otherwise is that writer. */
public interface BeforeWriter extends Operator {
    Operator writer();

    @Override
    default Need need() {
        return writer().need();
    }

    @Override
    default void open() {
        writer().open();
    }

    @Override
    default void finish(int input) {
        writer().finish(input);
    }

    @Override
    default boolean awaitsOthers() {
        return writer().awaitsOthers();
    }

    @Override
    default @Nullable RowSource remaining() {
        return writer().remaining();
    }

    @Override
    default void cancel() {
        writer().cancel();
    }

    @Override
    default void close() {
        writer().close();
    }
}
