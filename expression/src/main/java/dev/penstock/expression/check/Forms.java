package dev.penstock.expression.check;

import java.lang.reflect.Method;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every {@link Form}, by its name. */
final class Forms {
    private static final Map<Class<?>, String> FAMILIES = Map.of(
            Conditionals.class, "Conditions",
            Formats.class, "Conversion",
            VariableFunctions.class, "Mapping variables");

    static final Map<String, Method> ALL = FAMILIES.keySet().stream()
            .flatMap(family -> Stream.of(family.getDeclaredMethods()))
            .filter(method -> method.isAnnotationPresent(Form.class))
            .collect(Collectors.toUnmodifiableMap(Forms::name, method -> method));

    private Forms() {}

    private static String name(Method method) {
        String signature = method.getAnnotation(Form.class).signature();
        return signature.substring(0, signature.indexOf('('));
    }

    static String family(Method method) {
        return Objects.requireNonNull(FAMILIES.get(method.getDeclaringClass()));
    }

    /** Null if no form has this name. */
    static @Nullable Term build(String name, Arguments arguments) {
        Method method = ALL.get(name);
        try {
            return method == null ? null : (Term) method.invoke(null, arguments);
        } catch (ReflectiveOperationException thrown) {
            throw thrown.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(thrown);
        }
    }
}
