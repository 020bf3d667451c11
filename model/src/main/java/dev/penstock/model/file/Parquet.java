package dev.penstock.model.file;

import com.fasterxml.jackson.annotation.JsonTypeName;

/** Apache Parquet. Columns are matched by name. */
@JsonTypeName("parquet")
public record Parquet(Compression compression) implements FileFormat {
    /** For writing. */
    public enum Compression {
        SNAPPY,
        GZIP,
        ZSTD,
        NONE
    }
}
