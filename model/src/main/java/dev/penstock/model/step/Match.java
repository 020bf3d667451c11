package dev.penstock.model.step;

import dev.penstock.expression.Settings;
import dev.penstock.expression.Type;
import dev.penstock.expression.check.Checker;
import dev.penstock.expression.check.Converter;
import dev.penstock.expression.check.Term;
import dev.penstock.expression.error.Mistake;
import dev.penstock.expression.error.Suggestion;
import dev.penstock.expression.syntax.Syntax;
import dev.penstock.expression.syntax.SyntaxReader;
import dev.penstock.model.Names;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One comparison of a lookup's or a join's condition. A condition joins them with AND, and each has a column of the
 * searched rows on its left and an expression on the searching row on its right: {@code day = TRUNC(pickup)}.
 *
 * @param type in which both sides are compared; {@code value} has it
 */
public record Match(Port column, Relation relation, Term value, Type type) {
    /** How the column stands to the value. */
    public enum Relation {
        EQUAL,
        UNEQUAL,
        LESS,
        AT_MOST,
        GREATER,
        AT_LEAST;

        /** @param order of the column to the value, as a comparator gives it */
        public boolean holds(int order) {
            return switch (this) {
                case EQUAL -> order == 0;
                case UNEQUAL -> order != 0;
                case LESS -> order < 0;
                case AT_MOST -> order <= 0;
                case GREATER -> order > 0;
                case AT_LEAST -> order >= 0;
            };
        }

        private Relation mirrored() {
            return switch (this) {
                case EQUAL, UNEQUAL -> this;
                case LESS -> GREATER;
                case AT_MOST -> AT_LEAST;
                case GREATER -> LESS;
                case AT_LEAST -> AT_MOST;
            };
        }
    }

    private static final Map<String, Relation> SYMBOLS = Map.of(
            "=",
            Relation.EQUAL,
            "!=",
            Relation.UNEQUAL,
            "<>",
            Relation.UNEQUAL,
            "^=",
            Relation.UNEQUAL,
            "<",
            Relation.LESS,
            "<=",
            Relation.AT_MOST,
            ">",
            Relation.GREATER,
            ">=",
            Relation.AT_LEAST);

    /** A column may be named with or without the prefix. */
    public static List<Match> all(
            String condition, List<Port> columns, @Nullable String prefix, Checker checker, Settings settings) {
        Map<String, Port> byName = Names.index(columns, Port::name);
        columns.forEach(column -> byName.putIfAbsent(Objects.requireNonNullElse(prefix, "") + column.name(), column));
        return comparisons(SyntaxReader.read(condition))
                .map(each -> of(each, byName, checker, settings))
                .toList();
    }

    private static Stream<Syntax> comparisons(Syntax condition) {
        return condition instanceof Syntax.Call call && call.name().equalsIgnoreCase("AND")
                ? call.arguments().stream().flatMap(Match::comparisons)
                : Stream.of(condition);
    }

    private static Match of(Syntax comparison, Map<String, Port> columns, Checker checker, Settings settings) {
        if (comparison instanceof Syntax.Call call && SYMBOLS.containsKey(call.name())) {
            for (int side = 0; side < 2; side++) {
                Port column = call.arguments().get(side) instanceof Syntax.Name name ? columns.get(name.name()) : null;
                if (column != null) {
                    Relation relation = Objects.requireNonNull(SYMBOLS.get(call.name()));
                    Syntax other = call.arguments().get(1 - side);
                    Term value = checker.check(other);
                    Type held = settings.held(column.type());
                    Type type = held.equals(value.type())
                            ? held
                            : checker.common(List.of(new Term.Reference(held, column.name()), value), call);
                    return new Match(
                            column,
                            side == 0 ? relation : relation.mirrored(),
                            checker.convert(value, type, Converter.Digits.GUARDED, other),
                            type);
                }
            }
            if (call.arguments().getFirst() instanceof Syntax.Name name) {
                throw name.mistake("no column " + name.name() + Suggestion.among(name.name(), columns.keySet()));
            }
        }
        throw comparison.mistake("Write comparisons of a column with a value, joined by AND, such as CODE = IN_CODE");
    }

    /** The passed ports that the condition equates with a column of their own name, which would only repeat them. */
    static Set<String> sameNameKeys(String condition, @Nullable String prefix, List<Port> passed) {
        Set<String> keys = Names.set();
        try {
            comparisons(SyntaxReader.read(condition)).forEach(comparison -> {
                if (comparison instanceof Syntax.Call call
                        && call.name().equals("=")
                        && call.arguments().get(0) instanceof Syntax.Name left
                        && call.arguments().get(1) instanceof Syntax.Name right
                        && left.name().equalsIgnoreCase(right.name())) {
                    keys.add(left.name());
                }
            });
        } catch (Mistake reportedByValidation) {
            return keys;
        }
        keys.retainAll(prefix == null ? Names.index(passed, Port::name).keySet() : Set.of());
        return keys;
    }

    static void suggestPrefix(StepCheck check) {
        if (!Names.repeated(check.shape().outputs().getFirst().ports(), Port::name)
                .isEmpty()) {
            check.problems().error("both sides have ports of one name; set a prefix to tell them apart");
        }
    }
}
