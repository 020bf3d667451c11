package dev.penstock.expression.check;

import dev.penstock.expression.Kind;
import dev.penstock.expression.Type;
import dev.penstock.expression.syntax.Syntax;
import java.util.List;

/** The checked arguments of one call, for a {@link Form}. */
record Arguments(Checker checker, Syntax.Call call, List<Term> terms) {
    static final int MANY = Integer.MAX_VALUE;

    Arguments require(int least, int most) {
        if (terms.size() < least || terms.size() > most) {
            String range = most == MANY ? "at least " + least : least == most ? "" + least : least + " to " + most;
            throw call.mistake(call.name() + " takes " + range + " arguments, not " + terms.size());
        }
        return this;
    }

    Term get(int index) {
        return terms.get(index);
    }

    int size() {
        return terms.size();
    }

    Term condition(int index) {
        return checker.condition(get(index), call.arguments().get(index));
    }

    Term as(int index, Type type) {
        return checker.convert(
                get(index), type, Converter.Digits.ROUNDED, call.arguments().get(index));
    }

    /** The terms in the narrowest type that holds them all. */
    List<Term> alike(List<Term> some) {
        Type type = checker.common(some, call);
        return some.stream()
                .map(term -> checker.convert(term, type, Converter.Digits.ROUNDED, call))
                .toList();
    }

    /** As {@link #alike}, but text among numbers is compared as a number. */
    List<Term> comparable(List<Term> some) {
        boolean mixed = common(some).kind() == Kind.STRING
                && some.stream().anyMatch(term -> term.type().kind().isNumber());
        Type number = checker.settings().held(Type.DECIMAL);
        return mixed
                ? some.stream()
                        .map(term -> checker.convert(term, number, Converter.Digits.ROUNDED, call))
                        .toList()
                : alike(some);
    }

    Type common(List<Term> some) {
        return checker.common(some, call);
    }

    Term library(String name, Term... arguments) {
        return checker.library(name, List.of(arguments), call);
    }

    Term compare(String operator, Term left, Term right) {
        return checker.compare(operator, left, right, call);
    }
}
