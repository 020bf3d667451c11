package dev.penstock.model;

import dev.penstock.model.catalog.Folder;
import dev.penstock.model.catalog.Problems;
import dev.penstock.model.file.FileFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The layout of a table or a file. */
public sealed interface Dataset extends Definition permits Source, Target {
    List<Column> columns();

    /** The table's name, with its schema if need be, where that is not the definition's name. */
    @Nullable
    String table();

    /** The file to use where the session names none. */
    @Nullable
    String file();

    /** Null for a table. */
    @Nullable
    FileFormat format();

    @Override
    default void validate(Folder folder, Problems problems) {
        if (columns().isEmpty()) {
            problems.error("has no columns");
        }
        Names.repeated(columns(), Column::name)
                .forEach(name -> problems.port(name).error("two columns have this name"));
        FileFormat format = format();
        if (format != null) {
            format.validate(columns(), problems);
        }
    }
}
