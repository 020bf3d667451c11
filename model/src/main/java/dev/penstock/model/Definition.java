package dev.penstock.model;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.penstock.model.catalog.Folder;
import dev.penstock.model.catalog.Problems;

/** Something that a repository holds under a name. Definitions are immutable, and names ignore case. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
public sealed interface Definition
        permits Connection, Dataset, Mapping, Mapplet, Reusable, Session, UserFunction, Workflow, Worklet {
    String name();

    /** Reports every problem, without running anything. */
    void validate(Folder folder, Problems problems);

    /** The word for this kind of definition, as YAML spells it. */
    static String kind(Class<?> type) {
        JsonTypeName declared = type.getAnnotation(JsonTypeName.class);
        return declared == null ? "source or target" : declared.value();
    }
}
