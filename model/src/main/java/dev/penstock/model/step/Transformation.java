package dev.penstock.model.step;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.penstock.model.Records;

/** One step of a mapping. Sources and targets are steps too. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
public sealed interface Transformation
        permits Aggregator,
                Dimension,
                Distinct,
                Exists,
                Expression,
                Filter,
                Flatten,
                Joiner,
                Parse,
                Lookup,
                MappletInput,
                MappletInstance,
                MappletOutput,
                Normalizer,
                Pivot,
                Rank,
                Reuse,
                Router,
                Select,
                Sequence,
                Sorter,
                SourceInstance,
                SourceQualifier,
                Sql,
                StoredProcedure,
                TargetInstance,
                TransactionControl,
                Union,
                Unpivot,
                Unsupported,
                UpdateStrategy,
                Window {
    String name();

    /** Its ports. They may follow from a definition or from what is linked to it. */
    Shape shape(Surroundings around);

    /** Reports what is wrong beyond its links, which the graph checks. */
    default void validate(StepCheck check) {}

    default Transformation named(String other) {
        return Records.with(this, "name", other);
    }
}
