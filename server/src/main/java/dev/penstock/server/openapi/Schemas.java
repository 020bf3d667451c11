package dev.penstock.server.openapi;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.penstock.expression.Type;
import dev.penstock.model.Definition;
import dev.penstock.model.text.Json;
import dev.penstock.model.text.RecordRules;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.RecordComponent;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * JSON schemas of records, by {@link RecordRules}. What a request may leave out, an answer still holds unless it is
 * null; such a property has a {@code default}.
 */
final class Schemas {
    private final Map<String, ObjectNode> byName = new TreeMap<>();
    private final Map<Class<?>, String> names = new HashMap<>();

    Schemas() {
        // First, so that the model's records keep their plain names when others share them.
        reference(Definition.class);
    }

    Map<String, ObjectNode> all() {
        return byName;
    }

    private static Class<?> raw(AnnotatedType type) {
        return Json.MAPPER.constructType(type.getType()).getRawClass();
    }

    static boolean needed(AnnotatedType type) {
        return !type.isAnnotationPresent(Nullable.class) && !RecordRules.hasDefault(raw(type));
    }

    private static ObjectNode typed(String type) {
        return Json.MAPPER.createObjectNode().put("type", type);
    }

    ObjectNode of(AnnotatedType type) {
        Class<?> raw = raw(type);
        if (type instanceof AnnotatedParameterizedType container && Map.class.isAssignableFrom(raw)) {
            return typed("object").set("additionalProperties", element(container.getAnnotatedActualTypeArguments()[1]));
        }
        if (type instanceof AnnotatedParameterizedType container && Collection.class.isAssignableFrom(raw)) {
            return typed("array").set("items", element(container.getAnnotatedActualTypeArguments()[0]));
        }
        if (raw == Object.class || JsonNode.class.isAssignableFrom(raw)) {
            return Json.MAPPER.createObjectNode();
        }
        if (raw == boolean.class || raw == Boolean.class) {
            return typed("boolean");
        }
        if (Set.of(int.class, long.class, Integer.class, Long.class).contains(raw)) {
            return typed("integer");
        }
        if (raw == double.class || Number.class.isAssignableFrom(raw)) {
            return typed("number");
        }
        if (raw == Instant.class) {
            return typed("string").put("format", "date-time");
        }
        boolean ours = raw.getPackageName().startsWith("dev.penstock") && raw != Type.class;
        return raw.isEnum() || (ours && (raw.isRecord() || raw.isSealed())) ? reference(raw) : typed("string");
    }

    private ObjectNode element(AnnotatedType type) {
        if (!type.isAnnotationPresent(Nullable.class)) {
            return of(type);
        }
        ObjectNode either = Json.MAPPER.createObjectNode();
        either.putArray("oneOf").add(of(type)).add(typed("null"));
        return either;
    }

    ObjectNode reference(Class<?> type) {
        if (!names.containsKey(type)) {
            String name = name(type);
            ObjectNode schema = Json.MAPPER.createObjectNode();
            names.put(type, name);
            byName.put(name, schema);
            if (type.isEnum()) {
                ArrayNode values = schema.put("type", "string").putArray("enum");
                Stream.of(type.getEnumConstants())
                        .forEach(constant -> values.add(Json.MAPPER.<JsonNode>valueToTree(constant)));
            } else if (type.isRecord()) {
                describeRecord(type, schema);
            } else {
                ArrayNode kinds = schema.putArray("oneOf");
                Stream.of(type.getPermittedSubclasses()).forEach(kind -> kinds.add(reference(kind)));
            }
        }
        return Json.MAPPER.createObjectNode().put("$ref", "#/components/schemas/" + names.get(type));
    }

    /** Its simple name; if that is taken, with the name of its outer class or its package in front. */
    private String name(Class<?> type) {
        String name = "";
        for (String part : List.of(type.getName().split("[.$]")).reversed()) {
            name = Character.toUpperCase(part.charAt(0)) + part.substring(1) + name;
            if (!byName.containsKey(name)) {
                break;
            }
        }
        return name;
    }

    private void describeRecord(Class<?> type, ObjectNode schema) {
        ObjectNode properties = schema.put("type", "object").putObject("properties");
        ArrayNode required = schema.putArray("required");
        if (type.isAnnotationPresent(JsonTypeName.class)) {
            properties.set("kind", typed("string").put("const", Definition.kind(type)));
            required.add("kind");
        }
        for (RecordComponent component : type.getRecordComponents()) {
            AnnotatedType declared = component.getAnnotatedType();
            ObjectNode property = of(declared);
            if (needed(declared)) {
                required.add(component.getName());
            } else if (!declared.isAnnotationPresent(Nullable.class)) {
                property.set("default", Json.MAPPER.valueToTree(defaultOf(component.getType())));
            }
            properties.set(component.getName(), property);
        }
    }

    private static Object defaultOf(Class<?> type) {
        if (type.isPrimitive()) {
            return type == boolean.class ? false : 0;
        }
        return type.isEnum() ? type.getEnumConstants()[0] : Map.class.isAssignableFrom(type) ? Map.of() : List.of();
    }
}
