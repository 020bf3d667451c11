package dev.penstock.expression.check;

import dev.penstock.expression.Settings;
import dev.penstock.expression.Type;
import dev.penstock.expression.error.LossGuard;
import dev.penstock.expression.function.Signature;
import dev.penstock.expression.value.Text;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the term for a call, and makes the call at once where all its arguments are constant. */
final class Calls {
    private Calls() {}

    static Term of(Type type, Signature signature, List<Term> arguments, Settings settings) {
        Term call = new Term.Call(type, signature, arguments);
        if (signature.varies()
                || signature.remembersRows()
                || !arguments.stream().allMatch(Term.Constant.class::isInstance)) {
            return call;
        }
        LossGuard guard = new LossGuard(settings.asPowerCenter());
        Iterator<Term> written = arguments.iterator();
        List<@Nullable Object> values = new ArrayList<>();
        try {
            for (Signature.Slot slot : signature.slots()) {
                Object value = switch (slot.role()) {
                    case VALUE, PREPARED -> ((Term.Constant) written.next()).value();
                    case SCRATCH, STATE -> slot.javaType().getConstructor().newInstance();
                    case SETTINGS -> settings;
                    case GUARD -> guard;
                    case REST -> null;
                };
                if (slot.role() == Signature.Role.REST
                        || (slot.role() == Signature.Role.PREPARED && value instanceof Text)) {
                    return call;
                }
                if (value == null && !slot.nullable()) {
                    return new Term.Constant(type, null);
                }
                values.add(value);
            }
            Object result = signature.method().invoke(null, values.toArray());
            return guard.counts().isEmpty() ? new Term.Constant(type, result) : call;
        } catch (InvocationTargetException failed) {
            // An error or a loss belongs to the rows that reach the call, if any do.
            return call;
        } catch (ReflectiveOperationException broken) {
            throw new IllegalStateException(broken);
        }
    }
}
