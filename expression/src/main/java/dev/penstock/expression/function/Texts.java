package dev.penstock.expression.function;

import dev.penstock.expression.function.Scalar.Scratch;
import dev.penstock.expression.value.Text;
import org.jspecify.annotations.Nullable;

/** Functions of text. */
public final class Texts {
    private Texts() {}

    @Scalar(
            name = "||",
            doc = "The two texts joined. NULL only if both are.",
            examples = {"'a' || NULL || 1 => a1"})
    public static @Nullable Text concat(@Scratch Text out, @Nullable Text a, @Nullable Text b) {
        if (a == null) {
            return b;
        }
        return b == null ? a : out.clear().append(a).append(b);
    }
}
