package dev.penstock.expression.function;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** Every declared function, by its name in upper case. */
public final class Library {
    private static final List<Class<?>> FAMILIES = List.of(
            Arithmetic.class,
            Comparisons.class,
            Conversions.class,
            ConstantList.class,
            Dates.class,
            Errors.class,
            Texts.class);
    private static final Map<String, List<Method>> METHODS = new TreeMap<>();
    private static final Map<String, List<Signature>> SIGNATURES = new ConcurrentHashMap<>();

    static {
        for (Class<?> family : FAMILIES) {
            for (Method method : family.getDeclaredMethods()) {
                Scalar declared = method.getAnnotation(Scalar.class);
                if (declared != null) {
                    METHODS.computeIfAbsent(declared.name(), name -> new ArrayList<>())
                            .add(method);
                }
            }
        }
    }

    private Library() {}

    public static Set<String> names() {
        return Collections.unmodifiableSet(METHODS.keySet());
    }

    /** In a fixed order, since reflection promises none. Empty for an unknown name. */
    public static List<Signature> overloads(String name) {
        List<Method> methods = METHODS.get(name);
        return methods == null
                ? List.of()
                : SIGNATURES.computeIfAbsent(
                        name,
                        key -> methods.stream()
                                .sorted(Comparator.comparing(Method::toString))
                                .map(Signature::of)
                                .toList());
    }
}
