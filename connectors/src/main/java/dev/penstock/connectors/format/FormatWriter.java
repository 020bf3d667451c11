package dev.penstock.connectors.format;

import dev.penstock.engine.batch.Batch;
import dev.penstock.expression.value.Text;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** Writes one format: batches are checked and encoded in parallel, and reach the file in order. */
public interface FormatWriter {
    /** For one thread. */
    Encoder encoder();

    /** What stands above the rows, and is left out when they are appended to others. */
    default byte[] header() {
        return new byte[0];
    }

    default Sink open(OutputStream out) throws IOException {
        return (rows, encoded) -> out.write(encoded.bytes, 0, encoded.end);
    }

    /** What must end a file before rows are appended to it, which may be nothing; null if they cannot be. */
    default @Nullable String appendsAfter() {
        return null;
    }

    /** Turns rows into bytes, or only checks them where the sink does the encoding. */
    interface Encoder {

        /** @throws FieldError if the format cannot hold a value of the row */
        void append(Batch batch, int row, Text out);
    }

    /** One open file. */
    @FunctionalInterface
    interface Sink {
        /** @param rows those that the encoder accepted */
        void write(Batch rows, Text encoded) throws IOException;

        /** Ends the content, and leaves the stream open. */
        default void finish() throws IOException {}
    }
}
