package dev.penstock.model;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Changes one component of a record, whatever its other components are. */
public final class Records {
    private record Parts(List<String> names, List<Method> accessors, Constructor<?> constructor) {}

    private static final ClassValue<Parts> PARTS = new ClassValue<>() {
        @Override
        protected Parts computeValue(Class<?> type) {
            List<RecordComponent> components = List.of(type.getRecordComponents());
            try {
                return new Parts(
                        components.stream().map(RecordComponent::getName).toList(),
                        components.stream()
                                .map(each -> accessible(each.getAccessor()))
                                .toList(),
                        accessible(type.getDeclaredConstructor(components.stream()
                                .map(RecordComponent::getType)
                                .toArray(Class<?>[]::new))));
            } catch (NoSuchMethodException broken) {
                throw new IllegalStateException(broken);
            }
        }
    };

    private Records() {}

    /** The record may be private to its package. */
    private static <T extends AccessibleObject> T accessible(T member) {
        member.setAccessible(true);
        return member;
    }

    /** What the record's constructor throws comes through as it is. */
    @SuppressWarnings("unchecked")
    public static <T> T with(T original, String component, @Nullable Object value) {
        Parts parts = PARTS.get(original.getClass());
        int changed = parts.names().indexOf(component);
        if (changed < 0) {
            throw new IllegalArgumentException(original.getClass().getSimpleName() + " has no " + component);
        }
        @Nullable Object[] values = new Object[parts.names().size()];
        try {
            for (int i = 0; i < values.length; i++) {
                values[i] = i == changed ? value : parts.accessors().get(i).invoke(original);
            }
            return (T) parts.constructor().newInstance(values);
        } catch (InvocationTargetException refused) {
            throw refused.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(refused);
        } catch (ReflectiveOperationException broken) {
            throw new IllegalStateException(broken);
        }
    }
}
