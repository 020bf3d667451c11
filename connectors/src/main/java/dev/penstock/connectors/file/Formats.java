package dev.penstock.connectors.file;

import dev.penstock.connectors.delimited.DelimitedReader;
import dev.penstock.connectors.delimited.DelimitedWriter;
import dev.penstock.connectors.fixed.FixedWidthReader;
import dev.penstock.connectors.fixed.FixedWidthWriter;
import dev.penstock.connectors.format.FormatReader;
import dev.penstock.connectors.format.FormatWriter;
import dev.penstock.connectors.format.Reading;
import dev.penstock.engine.plan.WriteRequest;
import dev.penstock.expression.error.Failure;
import dev.penstock.model.file.Delimited;
import dev.penstock.model.file.FileFormat;
import dev.penstock.model.file.FixedWidth;
import java.io.IOException;

/** The reader and the writer of each format. A format's library is loaded only when its class is first used. */
final class Formats {
    private Formats() {}

    static FormatReader reader(Reading reading) throws IOException {
        return switch (reading.format()) {
            case Delimited format -> new DelimitedReader(reading, format);
            case FixedWidth format -> new FixedWidthReader(reading, format);
            default -> throw Failure.user("This format cannot be used yet");
        };
    }

    static FormatWriter writer(WriteRequest request, FileFormat layout) {
        return switch (layout) {
            case Delimited format -> new DelimitedWriter(request, format);
            case FixedWidth format -> new FixedWidthWriter(request, format);
            default -> throw Failure.user("This format cannot be used yet");
        };
    }
}
