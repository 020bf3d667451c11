package dev.penstock.engine.batch;

import dev.penstock.expression.Type;
import java.util.List;

/** The name and the type of one column of a batch. */
public record Field(String name, Type type) {
    public static List<Type> types(List<Field> fields) {
        return fields.stream().map(Field::type).toList();
    }
}
