package dev.penstock.expression.check;

import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every {@link Form}, by its name. */
final class Forms {
    static final Map<String, java.lang.reflect.Method> ALL = Stream.of(Conditionals.class)
            .flatMap(family -> Stream.of(family.getDeclaredMethods()))
            .filter(method -> method.isAnnotationPresent(Form.class))
            .collect(Collectors.toUnmodifiableMap(Forms::name, method -> method));

    private Forms() {}

    private static String name(java.lang.reflect.Method method) {
        String signature = method.getAnnotation(Form.class).signature();
        return signature.substring(0, signature.indexOf('('));
    }

    /** Null if no form has this name. */
    static @Nullable Term build(String name, Arguments arguments) {
        java.lang.reflect.Method method = ALL.get(name);
        try {
            return method == null ? null : (Term) method.invoke(null, arguments);
        } catch (ReflectiveOperationException thrown) {
            throw thrown.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(thrown);
        }
    }
}
