package dev.penstock.model.step;

import com.fasterxml.jackson.annotation.JsonTypeInfo;

/** One step of a mapping. Sources and targets are steps too. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
public sealed interface Transformation
        permits Aggregator,
                Distinct,
                Expression,
                Filter,
                Pivot,
                Rank,
                Router,
                Select,
                Sorter,
                SourceInstance,
                SourceQualifier,
                TargetInstance,
                TransactionControl,
                Union,
                Unpivot,
                UpdateStrategy,
                Window {
    String name();

    /** Its ports. They may follow from a definition or from what is linked to it. */
    Shape shape(Surroundings around);

    /** Reports what is wrong beyond its links, which the graph checks. */
    default void validate(StepCheck check) {}
}
