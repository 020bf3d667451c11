package dev.penstock.expression.compile;

import dev.penstock.expression.Kind;
import dev.penstock.expression.Settings;
import dev.penstock.expression.check.Term;
import dev.penstock.expression.error.Failure;
import dev.penstock.expression.value.NumberText;
import dev.penstock.expression.value.Text;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Computes one term that reads no port, with the compiler that mappings use. */
public abstract class Evaluation {
    protected abstract @Nullable Object compute(int row);

    /** @throws RowError as the term would for a row */
    public static Term.Constant of(Term term, Settings settings) {
        if (term instanceof Term.Constant constant) {
            return constant;
        }
        ClassSource source = new ClassSource();
        Generator code = new Generator(source, settings, (reference, generator) -> {
            throw Failure.user(reference.name() + " has no value here");
        });
        Operand result = code.emit(term);
        code.line(
                "if (" + result.isNull() + ") { return null; }\nObject boxed = " + result.value() + ";\nreturn boxed;");
        source.method("protected Object compute(int row)", code.take());
        return new Term.Constant(
                term.type(), source.compile(Evaluation.class).get().compute(0));
    }

    /** The value as {@code penstock eval} prints it. */
    public static @Nullable String text(Term.Constant constant) {
        return switch (constant.value()) {
            case null -> null;
            case Boolean truth -> truth ? "1" : "0";
            case Double number ->
                NumberText.appendExact(number, new Text().clear()).toString();
            case Text data
            when constant.type().kind() == Kind.BINARY -> HexFormat.of().formatHex(data.toBytes());
            case Object other -> other.toString();
        };
    }
}
