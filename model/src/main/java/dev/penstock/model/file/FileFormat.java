package dev.penstock.model.file;

import dev.penstock.model.Column;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.List;
import dev.penstock.model.catalog.Problems;
/** How the rows of a file are laid out. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
public sealed interface FileFormat permits Delimited {
    void validate(List<Column> columns, Problems problems);
}
