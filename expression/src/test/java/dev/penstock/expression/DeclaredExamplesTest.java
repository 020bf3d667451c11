package dev.penstock.expression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.expression.check.Checker;
import dev.penstock.expression.check.FunctionCatalog;
import dev.penstock.expression.check.Scope;
import dev.penstock.expression.check.Term;
import dev.penstock.expression.compile.Evaluation;
import dev.penstock.expression.error.RowError;
import dev.penstock.expression.value.DateTime;
import java.time.LocalDate;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DeclaredExamplesTest {
    static Stream<String> examples() {
        return FunctionCatalog.all().stream().flatMap(entry -> entry.examples().stream());
    }

    static String evaluate(String expression) {
        Term term = new Checker(Scope.of(Map.of()), Settings.safe()).check(expression);
        return Objects.toString(Evaluation.text(Evaluation.of(term, Settings.safe())), "NULL");
    }

    @ParameterizedTest
    @MethodSource("examples")
    void holds(String example) {
        if (example.contains(" => ")) {
            String[] sides = example.split(" => ", 2);
            assertThat(evaluate(sides[0])).isEqualTo(sides[1]);
        } else {
            String[] sides = example.split(" fails ", 2);
            assertThatThrownBy(() -> evaluate(sides[0]))
                    .isInstanceOfSatisfying(
                            RowError.class, error -> assertThat(error.code()).isEqualTo(sides[1]));
        }
    }

    @Test
    void conditionsHaveThreeValues() {
        assertThat(Stream.of(
                                "NULL AND FALSE",
                                "NULL AND TRUE",
                                "TRUE AND NULL",
                                "NULL OR TRUE",
                                "FALSE OR 2.5",
                                "IIF(NULL = 1, 'a')",
                                "NOT 2 = 1")
                        .map(DeclaredExamplesTest::evaluate))
                .containsExactly("0", "NULL", "NULL", "1", "1", "", "0");
    }

    @Test
    void theCalendarAgreesWithTheJdk() {
        for (LocalDate day = LocalDate.of(1, 1, 1); day.getYear() < 10_000; day = day.plusDays(13)) {
            assertThat(DateTime.epochDay(day.getYear(), day.getMonthValue(), day.getDayOfMonth()))
                    .isEqualTo(day.toEpochDay());
            assertThat(DateTime.civil(day.toEpochDay()))
                    .isEqualTo(day.getYear() * 10_000 + day.getMonthValue() * 100 + day.getDayOfMonth());
        }
    }
}
