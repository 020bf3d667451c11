package dev.penstock.model;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.penstock.expression.Settings;
import dev.penstock.expression.error.Suggestion;
import dev.penstock.expression.value.DateFormat;
import dev.penstock.model.catalog.Folder;
import dev.penstock.model.catalog.Problems;
import dev.penstock.model.step.Transformation;
import java.time.Clock;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Binds a mapping's sources, lookups and targets to connections and files, and says how to load.
 *
 * @param sourceConnection for sources and lookups that name no connection of their own
 * @param targetConnection the same for targets
 * @param bindings by the name of a source, lookup or target step
 * @param asPowerCenter lose data where PowerCenter does, in place of a row error
 * @param doubles compute decimals as doubles, as PowerCenter does with high precision off
 * @param errorLimit how many row errors the session sets aside before it fails; negative for any number
 * @param dateFormat for dates that turn to or from text without a format; ISO if not given
 */
@JsonTypeName("session")
public record Session(
        String name,
        @Nullable String description,
        String mapping,
        @Nullable String sourceConnection,
        @Nullable String targetConnection,
        Map<String, Binding> bindings,
        Map<String, String> parameters,
        TreatRowsAs treatRowsAs,
        boolean asPowerCenter,
        boolean doubles,
        long errorLimit,
        @Nullable String dateFormat)
        implements Definition {
    /** The row type that targets act on. */
    public enum TreatRowsAs {
        /** What the last Update Strategy decided, or else insert. */
        DATA_DRIVEN,
        INSERT,
        UPDATE,
        DELETE
    }

    public Session {
        bindings = Names.copyOf(bindings);
        parameters = Names.copyOf(parameters);
    }

    /** The session of a mapping that is run without one. */
    public static Session defaultFor(Mapping mapping) {
        return new Session(
                mapping.name(),
                null,
                mapping.name(),
                null,
                null,
                Map.of(),
                Map.of(),
                TreatRowsAs.DATA_DRIVEN,
                false,
                mapping.imported(),
                0,
                mapping.imported() ? Settings.POWERCENTER_DATE_FORMAT : null);
    }

    public Settings settings(Clock clock) {
        return new Settings(asPowerCenter, doubles, Objects.requireNonNullElse(dateFormat, DateFormat.ISO), clock);
    }

    public Binding binding(String step) {
        return bindings.getOrDefault(step, Binding.NONE);
    }

    @Override
    public void validate(Folder folder, Problems problems) {
        Mapping bound = folder.find(Mapping.class, mapping, problems);
        if (bound != null) {
            Set<String> steps = Names.index(bound.steps(), Transformation::name).keySet();
            bindings.keySet().stream()
                    .filter(step -> !steps.contains(step))
                    .forEach(step -> problems.error("the mapping has no step " + step + Suggestion.among(step, steps)));
        }
    }
}
