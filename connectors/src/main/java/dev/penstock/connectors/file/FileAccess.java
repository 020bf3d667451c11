package dev.penstock.connectors.file;

import dev.penstock.connectors.Staged;
import dev.penstock.connectors.delimited.DelimitedReader;
import dev.penstock.connectors.delimited.DelimitedWriter;
import dev.penstock.engine.flow.Operator;
import dev.penstock.engine.flow.RowSource;
import dev.penstock.engine.plan.ReadRequest;
import dev.penstock.engine.plan.WriteRequest;
import dev.penstock.model.file.Delimited;
import dev.penstock.model.file.FileFormat;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Reads and writes the files of one session run. */
public final class FileAccess {
    private final List<Staged> staged = new ArrayList<>();

    public RowSource reader(ReadRequest request, String file, FileFormat format) {
        return switch (format) {
            case Delimited delimited -> new DelimitedReader(request, Path.of(file), delimited);
        };
    }

    public Operator writer(WriteRequest request, String file, FileFormat format) {
        StagedFile output = new StagedFile(Path.of(file));
        staged.add(output);
        return switch (format) {
            case Delimited delimited -> new DelimitedWriter(request, output, delimited);
        };
    }

    /** What the writers have staged. */
    public List<Staged> staged() {
        return List.copyOf(staged);
    }
}
