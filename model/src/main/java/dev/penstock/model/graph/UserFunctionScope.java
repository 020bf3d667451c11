package dev.penstock.model.graph;

import dev.penstock.expression.Type;
import dev.penstock.expression.check.Checker;
import dev.penstock.expression.check.Converter;
import dev.penstock.expression.check.Scope;
import dev.penstock.expression.check.Term;
import dev.penstock.expression.error.Mistake;
import dev.penstock.expression.error.Suggestion;
import dev.penstock.expression.syntax.Syntax;
import dev.penstock.model.Names;
import dev.penstock.model.UserFunction;
import dev.penstock.model.catalog.Filed;
import dev.penstock.model.catalog.Folder;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the body of a user function reads: its arguments, and other user functions. */
public final class UserFunctionScope implements Scope {
    private final Folder folder;
    private final List<UserFunction> callers;
    private final Map<String, Supplier<Term>> arguments;

    private UserFunctionScope(Folder folder, List<UserFunction> callers, Map<String, Supplier<Term>> arguments) {
        this.folder = folder;
        this.callers = callers;
        this.arguments = arguments;
    }

    /** For the expressions of a mapping in this folder. */
    static Scope outermost(Folder folder) {
        return new UserFunctionScope(folder, List.of(), Map.of());
    }

    /** For checking a function on its own. */
    public static Scope of(UserFunction function, Folder folder) {
        Map<String, Supplier<Term>> arguments = Names.map();
        function.arguments()
                .forEach(argument ->
                        arguments.put(argument.name(), () -> new Term.Reference(argument.type(), argument.name())));
        return new UserFunctionScope(folder, List.of(function), arguments);
    }

    @Override
    public @Nullable Term find(String name) {
        Supplier<Term> argument = arguments.get(name);
        return argument == null ? null : argument.get();
    }

    @Override
    public Collection<String> names() {
        return arguments.keySet();
    }

    /** A function is a macro: an argument is computed where, and only if, the body names it. */
    @Override
    public @Nullable Term call(Syntax.Call call, Checker checker) {
        if (!call.prefix().equals("UDF")) {
            return null;
        }
        Filed filed = locate(call);
        UserFunction function = (UserFunction) filed.definition();
        if (callers.contains(function)) {
            throw call.mistake("Function " + function.name() + " calls itself");
        }
        if (call.arguments().size() != function.arguments().size()) {
            throw call.mistake(
                    function.name() + " takes " + function.arguments().size() + " arguments, not "
                            + call.arguments().size());
        }
        Map<String, Supplier<Term>> given = Names.map();
        for (int i = 0; i < call.arguments().size(); i++) {
            Syntax written = call.arguments().get(i);
            Type type = checker.settings().held(function.arguments().get(i).type());
            Supplier<Term> argument =
                    () -> checker.convert(checker.check(written), type, Converter.Digits.ROUNDED, written);
            // A mistake in an argument is the caller's, and has its place in the caller's text.
            Objects.requireNonNull(argument.get());
            given.put(function.arguments().get(i).name(), argument);
        }
        Scope body = new UserFunctionScope(
                folder.catalog().folder(filed.folder()),
                Stream.concat(callers.stream(), Stream.of(function)).toList(),
                given);
        try {
            return checker.within(body).check(function.expression());
        } catch (Mistake inside) {
            throw call.mistake(
                    inside.getMessage().startsWith("In function ")
                            ? inside.getMessage()
                            : "In function " + function.name() + ": " + inside.getMessage());
        }
    }

    private Filed locate(Syntax.Call call) {
        return folder.locate(UserFunction.class, call.name()).orElseThrow(() -> {
            List<String> names = folder.catalog().all(UserFunction.class).stream()
                    .map(filed -> filed.definition().name())
                    .toList();
            return call.mistake("no function " + call.name() + " in folder " + folder.name()
                    + Suggestion.among(call.name(), names));
        });
    }
}
