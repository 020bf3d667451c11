package dev.penstock.service.run;

import dev.penstock.expression.Type;
import dev.penstock.expression.check.Term;
import dev.penstock.expression.error.Failure;
import dev.penstock.model.Names;
import dev.penstock.powercenter.parameters.ServiceVariables;
import dev.penstock.service.state.ServiceHome;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The values, as text, that the paths, commands and messages of a task can name. */
public final class Parameters {
    private static final char MARK = '\0';
    private static final Pattern UNFILLED = Pattern.compile(
            "\\$\\$[\\p{L}_][\\p{L}\\p{N}_]*|\\$(?:InputFile|OutputFile|LookupFile|BadFile|DBConnection|Param)\\w*");

    private final Map<String, @Nullable String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    private final Function<String, @Nullable String> reported;

    private Parameters(Function<String, @Nullable String> reported) {
        this.reported = reported;
    }

    /** Takes a text in order, as the parts that its author wrote and the values between them. */
    public interface Parts {
        void written(String text);

        void value(String text);
    }

    public static Parameters of(ServiceHome home) {
        return of(home, name -> null);
    }

    /** @param reported looks up the variables of tasks, which are too many to copy for each one; null for any other name */
    public static Parameters of(ServiceHome home, Function<String, @Nullable String> reported) {
        return new Parameters(reported).with(ServiceVariables.defaults(home.root()));
    }

    /** These, and others that outrank them. */
    public Parameters with(Map<String, ? extends @Nullable String> others) {
        Parameters both = new Parameters(reported);
        both.values.putAll(values);
        both.values.putAll(others);
        return both;
    }

    private @Nullable String find(String name) {
        return values.containsKey(name) ? Objects.requireNonNullElse(values.get(name), "") : reported.apply(name);
    }

    /** These, with the present values of the variables of tasks that a text names. */
    public Parameters withThoseIn(String text) {
        Map<String, String> named = new HashMap<>();
        ServiceVariables.expand(text, name -> named.computeIfAbsent(name, reported) == null ? null : "");
        return with(named);
    }

    /** Without the variables of tasks. */
    public Map<String, @Nullable String> all() {
        return Collections.unmodifiableMap(values);
    }

    /** @throws Failure if the text names a parameter that has no value */
    public void split(String text, Parts parts) {
        if (text.indexOf('$') < 0) {
            parts.written(text);
            return;
        }
        List<String> names = new ArrayList<>();
        String marked = ServiceVariables.expand(text.replace(MARK, ' '), name -> {
            if (find(name) == null) {
                return null;
            }
            names.add(name);
            return "" + MARK + (names.size() - 1) + MARK;
        });
        String[] pieces = marked.split(String.valueOf(MARK), -1);
        for (int i = 0; i < pieces.length; i++) {
            if (i % 2 == 1) {
                parts.value(ServiceVariables.expand(names.get(Integer.parseInt(pieces[i])), this::find));
                continue;
            }
            Matcher unfilled = UNFILLED.matcher(pieces[i]);
            if (unfilled.find()) {
                throw Failure.user(missing(unfilled.group()));
            }
            parts.written(pieces[i]);
        }
    }

    /** For hand-written SQL, which may name any of them. */
    public Map<String, Term.Constant> constants() {
        Map<String, Term.Constant> constants = Names.map();
        values.forEach((name, text) -> constants.put(
                name,
                text == null
                        ? new Term.Constant(Type.STRING, null)
                        : Term.Constant.of(text.indexOf('$') < 0 ? text : ServiceVariables.expand(name, this::find))));
        return constants;
    }

    public static String missing(String name) {
        return "Parameter " + name + " has no value; give one with --param or in a parameter file";
    }

    public String fill(String text) {
        return fill(text, UnaryOperator.identity());
    }

    /** @param escape makes a value safe where it stands */
    public String fill(String text, UnaryOperator<String> escape) {
        StringBuilder filled = new StringBuilder();
        split(text, new Parts() {
            @Override
            public void written(String part) {
                filled.append(part);
            }

            @Override
            public void value(String part) {
                filled.append(escape.apply(part));
            }
        });
        return filled.toString();
    }
}
