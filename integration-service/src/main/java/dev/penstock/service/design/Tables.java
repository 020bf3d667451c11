package dev.penstock.service.design;

import dev.penstock.model.Dataset;
import dev.penstock.model.Source;
import dev.penstock.model.Target;
import dev.penstock.model.catalog.Filed;
import dev.penstock.model.catalog.Folder;
import dev.penstock.model.step.Dimension;
import dev.penstock.model.step.Lookup;
import dev.penstock.model.step.SourceInstance;
import dev.penstock.model.step.TargetInstance;
import dev.penstock.model.step.Transformation;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;

/** Which table or file a step reads or writes. */
final class Tables {
    private Tables() {}

    /** The source or target definition behind a step. */
    static Optional<Filed> of(Transformation step, Folder folder) {
        return switch (step) {
            case SourceInstance source -> folder.locate(Source.class, source.sourceName());
            case TargetInstance target -> folder.locate(Target.class, target.targetName());
            case Dimension dimension -> folder.locate(Target.class, dimension.target());
            case Lookup lookup ->
                Optional.ofNullable(lookup.source())
                        .flatMap(name -> folder.locate(Source.class, name))
                        .or(() -> Optional.ofNullable(lookup.target())
                                .flatMap(name -> folder.locate(Target.class, name)));
            default -> Optional.empty();
        };
    }

    /** Equal for definitions that name the same table or file. Connections are a session's, so they do not count. */
    static String identity(Dataset definition) {
        String file = definition.file();
        return file != null
                ? "file " + file
                : (definition.format() == null ? "table " : "file ")
                        + Objects.requireNonNullElse(definition.table(), definition.name())
                                .toUpperCase(Locale.ROOT);
    }
}
