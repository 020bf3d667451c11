package dev.penstock.model.file;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.penstock.model.Column;
import dev.penstock.model.catalog.Problems;
import java.util.List;

/** How the rows of a file are laid out. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
public sealed interface FileFormat permits Delimited {
    void validate(List<Column> columns, Problems problems);
}
