package dev.penstock.connectors.format;

import dev.penstock.engine.flow.RowSource;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The rows of one file. Chunks that were handed out stay valid after it is closed. */
public interface FormatReader extends Closeable {
    /** As {@link RowSource#next}. */
    RowSource.@Nullable Chunk next() throws IOException;

    @Override
    default void close() throws IOException {}
}
