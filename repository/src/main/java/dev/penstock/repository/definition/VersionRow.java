package dev.penstock.repository.definition;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Lob;
import jakarta.persistence.Table;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

@Entity
@Table(name = "definition_version")
class VersionRow {
    @Id
    @Column(name = "lookup_key")
    String lookupKey = "";

    @Id
    int version;

    String folder = "";
    String kind = "";
    String name = "";

    @Lob
    @Nullable
    String body;

    String author = "";

    @Column(name = "saved_at")
    long savedAt;

    @Nullable
    String remark;

    Version describe() {
        return new Version(folder, kind, name, version, author, Instant.ofEpochMilli(savedAt), remark, body == null);
    }
}
