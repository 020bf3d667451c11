package dev.penstock.model.text;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.cfg.MapperConfig;
import tools.jackson.databind.introspect.Annotated;
import tools.jackson.databind.introspect.AnnotatedClass;
import tools.jackson.databind.introspect.AnnotatedMember;
import tools.jackson.databind.introspect.AnnotatedParameter;
import tools.jackson.databind.introspect.JacksonAnnotationIntrospector;

/**
 * What may be left out of a record's text, read from its declaration: a nullable component is null, a collection is
 * empty, a primitive is false or 0, and an enum is its first constant. Anything else is required.
 */
public final class RecordRules extends JacksonAnnotationIntrospector {
    private final boolean omitDefaults;

    RecordRules(boolean omitDefaults) {
        this.omitDefaults = omitDefaults;
    }

    /** Jackson leaves a value out if its filter equals it. */
    @SuppressWarnings("EqualsHashCode")
    static final class IsDefault {
        @Override
        public boolean equals(@Nullable Object value) {
            return switch (value) {
                case null -> true;
                case Boolean truth -> !truth;
                case Number number -> number.doubleValue() == 0;
                case Enum<?> constant -> constant.ordinal() == 0;
                case Collection<?> collection -> collection.isEmpty();
                case Map<?, ?> map -> map.isEmpty();
                default -> false;
            };
        }
    }

    /** The component behind a member, unless it is nullable. */
    private static @Nullable RecordComponent present(Annotated annotated) {
        if (!(annotated instanceof AnnotatedMember member)
                || !member.getDeclaringClass().isRecord()) {
            return null;
        }
        RecordComponent[] components = member.getDeclaringClass().getRecordComponents();
        Stream<RecordComponent> found = member instanceof AnnotatedParameter parameter
                ? Stream.of(components)
                        .skip(parameter.getIndex())
                        .limit(parameter.getOwner().getParameterCount() == components.length ? 1 : 0)
                : Stream.of(components).filter(component -> component.getName().equals(member.getName()));
        return found.filter(component -> !component.getAnnotatedType().isAnnotationPresent(Nullable.class))
                .findFirst()
                .orElse(null);
    }

    /** Whether a component of this type may be left out, though it is not nullable. */
    public static boolean hasDefault(Class<?> type) {
        return type.isPrimitive()
                || type.isEnum()
                || Collection.class.isAssignableFrom(type)
                || Map.class.isAssignableFrom(type);
    }

    @Override
    public @Nullable Boolean hasRequiredMarker(MapperConfig<?> config, AnnotatedMember member) {
        RecordComponent component = present(member);
        return component == null ? super.hasRequiredMarker(config, member) : (Boolean) !hasDefault(component.getType());
    }

    @Override
    public JsonSetter.Value findSetterInfo(MapperConfig<?> config, Annotated member) {
        RecordComponent component = present(member);
        return component == null
                ? super.findSetterInfo(config, member)
                : JsonSetter.Value.construct(
                        hasDefault(component.getType()) ? Nulls.AS_EMPTY : Nulls.FAIL,
                        holdsNulls(component.getAnnotatedType()) ? Nulls.SET : Nulls.FAIL);
    }

    private static boolean holdsNulls(AnnotatedType type) {
        return type instanceof AnnotatedParameterizedType container
                && Arrays.stream(container.getAnnotatedActualTypeArguments())
                        .anyMatch(element -> element.isAnnotationPresent(Nullable.class) || holdsNulls(element));
    }

    @Override
    public Enum<?> findDefaultEnumValue(MapperConfig<?> config, AnnotatedClass type, Enum<?>[] constants) {
        return constants[0];
    }

    @Override
    public JsonInclude.Value findPropertyInclusion(MapperConfig<?> config, Annotated member) {
        return omitDefaults && present(member) != null
                ? JsonInclude.Value.construct(
                        JsonInclude.Include.CUSTOM, JsonInclude.Include.ALWAYS, IsDefault.class, null)
                : JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, JsonInclude.Include.ALWAYS);
    }
}
