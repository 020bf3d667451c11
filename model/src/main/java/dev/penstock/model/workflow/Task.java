package dev.penstock.model.workflow;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.penstock.model.catalog.Folder;
import dev.penstock.model.catalog.Problems;

/** One box of a workflow. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
public sealed interface Task permits SessionTask {
    String name();

    void validate(Folder folder, Problems problems);
}
