package dev.penstock.powercenter.parameters;

import dev.penstock.expression.error.Failure;
import dev.penstock.model.Mapping;
import dev.penstock.model.Names;
import dev.penstock.model.Parameter;
import dev.penstock.model.step.MappletInstance;
import dev.penstock.model.step.Transformation;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A parameter file names a mapplet's parameter {@code mapplet.$$name}, and a run knows it as {@code $$name}. */
public final class MappletValues {
    private MappletValues() {}

    /**
     * Adds the plain name for each value that is meant for a mapplet of this mapping.
     *
     * @throws Failure if one name would need two values
     */
    public static Map<String, @Nullable String> unqualified(
            Map<String, ? extends @Nullable String> given, Mapping mapping) {
        Set<String> mapplets = Names.set();
        for (Transformation step : mapping.steps()) {
            if (step instanceof MappletInstance instance) {
                mapplets.addAll(List.of(instance.name(), instance.mappletName().replaceFirst(".*/", "")));
            }
        }
        Map<String, @Nullable String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        values.putAll(given);
        Set<String> taken = Names.set();
        mapping.parameters().stream()
                .map(Parameter::name)
                .filter(values::containsKey)
                .forEach(taken::add);
        given.forEach((written, value) -> {
            int dot = written.indexOf(".$$");
            if (dot > 0 && mapplets.contains(written.substring(0, dot))) {
                String name = written.substring(dot + 1);
                if (!taken.add(name) && !Objects.equals(values.get(name), value)) {
                    throw Failure.user("A mapping and its mapplets share one " + name + ", so " + written
                            + " cannot have a value of its own; rename it in the mapplet");
                }
                values.put(name, value);
            }
        });
        return values;
    }
}
