package dev.penstock.repository.definition;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

@Entity
@Table(name = "folder")
class FolderRow {
    @Id
    @Column(name = "lookup_key")
    String lookupKey = "";

    String name = "";
}
