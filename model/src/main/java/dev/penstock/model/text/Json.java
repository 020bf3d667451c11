package dev.penstock.model.text;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.penstock.expression.Type;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.cfg.MapperBuilder;
import tools.jackson.databind.json.JsonMapper;

/** The JSON form of the model's records, and of any other that follows {@link RecordRules}. */
public final class Json {
    public static final JsonMapper MAPPER =
            configure(JsonMapper.builder(), false).build();

    private Json() {}

    /** A type is its text. */
    private abstract static class TypeAsText {
        @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
        static Type parse(String text) {
            return Type.parse(text);
        }

        @JsonValue
        @Override
        public abstract String toString();
    }

    static <M extends ObjectMapper, B extends MapperBuilder<M, B>> B configure(B builder, boolean omitDefaults) {
        return builder.annotationIntrospector(new RecordRules(omitDefaults))
                .addMixIn(Type.class, TypeAsText.class)
                .enable(
                        MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS,
                        MapperFeature.INFER_RECORD_GETTERS_FROM_COMPONENTS_ONLY)
                .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                .disable(
                        DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES, DeserializationFeature.ACCEPT_FLOAT_AS_INT);
    }
}
