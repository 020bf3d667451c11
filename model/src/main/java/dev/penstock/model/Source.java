package dev.penstock.model;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.penstock.model.file.FileFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table or file to read. */
@JsonTypeName("source")
public record Source(
        String name,
        @Nullable String description,
        @Nullable String table,
        @Nullable String file,
        @Nullable FileFormat format,
        List<Column> columns)
        implements Dataset {
    public Source {
        columns = List.copyOf(columns);
    }
}
