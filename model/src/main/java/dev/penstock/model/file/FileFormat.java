package dev.penstock.model.file;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.penstock.expression.Kind;
import dev.penstock.expression.error.RowError;
import dev.penstock.expression.value.DateFormat;
import dev.penstock.model.Column;
import dev.penstock.model.catalog.Problems;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How the rows of a file are laid out. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
public sealed interface FileFormat permits Delimited, FixedWidth, Excel, JsonFile, XmlFile, Parquet {
    /** For columns without a format of their own; ISO if not given. */
    default @Nullable String dateFormat() {
        return null;
    }

    /** A point if not given. */
    default @Nullable String decimalSeparator() {
        return null;
    }

    /** None if not given. */
    default @Nullable String thousandsSeparator() {
        return null;
    }

    /** UTF-8 if not given. */
    default @Nullable String encoding() {
        return null;
    }

    default Charset charset() {
        String encoding = encoding();
        return encoding == null ? StandardCharsets.UTF_8 : Charset.forName(encoding);
    }

    default void validate(List<Column> columns, Problems problems) {
        try {
            charset();
        } catch (IllegalArgumentException unknown) {
            problems.error("there is no encoding " + encoding());
        }
        String point = Objects.requireNonNullElse(decimalSeparator(), ".");
        String thousands = Objects.requireNonNullElse(thousandsSeparator(), "");
        if (!point.matches("[.,]") || !thousands.matches("[.,' ]?") || point.equals(thousands)) {
            problems.error(
                    "the decimal separator is a point or a comma, and the thousands separator is the other, a blank or an apostrophe");
        }
        for (Column column : columns) {
            String pattern = column.format() == null ? dateFormat() : column.format();
            try {
                if (pattern != null && column.type().kind().isTime()) {
                    DateFormat.of(pattern);
                }
            } catch (RowError wrong) {
                problems.port(column.name()).error(wrong.getMessage());
            }
            if (column.holds() != Column.Holds.FIELD && column.type().kind() != Kind.STRING) {
                problems.port(column.name())
                        .error("a column that holds the file's name or its other columns is a string");
            }
        }
    }

    /** The format that a file's name suggests, for a definition that declares none. */
    static FileFormat byName(String file) {
        return switch (file.toLowerCase(Locale.ROOT)
                .replaceFirst("\\.(gz|zip)$", "")
                .replaceFirst("(?s).*\\.", "")) {
            case "xlsx" -> new Excel(null, Header.NAMES, 0, null, Totals.REFUSE);
            case "json" -> new JsonFile(false, null, null);
            case "jsonl", "ndjson" -> new JsonFile(true, null, null);
            case "xml" -> new XmlFile(null, null, null);
            case "parquet" -> new Parquet(Parquet.Compression.SNAPPY);
            case "tsv" -> Delimited.of("\t", Header.NAMES, null, null);
            default -> Delimited.CSV;
        };
    }
}
