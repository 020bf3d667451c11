package dev.penstock.expression.function;

import dev.penstock.expression.value.Text;
import java.lang.reflect.InvocationTargetException;
import org.jspecify.annotations.Nullable;

/** Builds an argument such as a date format from its text, and keeps the last one for the next row. */
public final class Prepared {
    private final Text lastText = new Text();
    private @Nullable Object last;

    public static Object build(Class<?> type, Text text) {
        try {
            return type.getMethod("of", String.class).invoke(null, text.toString());
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(thrown);
        } catch (ReflectiveOperationException missing) {
            throw new IllegalStateException(type + " needs a public static of(String)", missing);
        }
    }

    public Object get(Class<?> type, Text text) {
        if (last == null || !lastText.sameAs(text)) {
            last = build(type, text);
            lastText.set(text);
        }
        return last;
    }
}
