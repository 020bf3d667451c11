package dev.penstock.model;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.penstock.model.file.FileFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table or file to write. Updates and deletes find their rows by the key columns declared here. */
@JsonTypeName("target")
public record Target(
        String name,
        @Nullable String description,
        @Nullable String table,
        @Nullable String file,
        @Nullable FileFormat format,
        List<Column> columns)
        implements Dataset {
    public Target {
        columns = List.copyOf(columns);
    }
}
