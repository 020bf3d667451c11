package dev.penstock.model;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.RecordComponent;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Changes one component of a record, whatever its other components are. */
public final class Records {
    private Records() {}

    /** The record may be private to its package. */
    private static <T extends AccessibleObject> T accessible(T member) {
        member.setAccessible(true);
        return member;
    }

    @SuppressWarnings("unchecked")
    public static <T> T with(T original, String component, @Nullable Object value) {
        RecordComponent[] components = original.getClass().getRecordComponents();
        if (Stream.of(components).noneMatch(each -> each.getName().equals(component))) {
            throw new IllegalArgumentException(original.getClass().getSimpleName() + " has no " + component);
        }
        @Nullable Object[] values = new Object[components.length];
        try {
            for (int i = 0; i < values.length; i++) {
                values[i] = components[i].getName().equals(component)
                        ? value
                        : accessible(components[i].getAccessor()).invoke(original);
            }
            return (T) accessible(original.getClass()
                            .getDeclaredConstructor(Stream.of(components)
                                    .map(RecordComponent::getType)
                                    .toArray(Class<?>[]::new)))
                    .newInstance(values);
        } catch (ReflectiveOperationException broken) {
            throw new IllegalStateException(broken);
        }
    }
}
