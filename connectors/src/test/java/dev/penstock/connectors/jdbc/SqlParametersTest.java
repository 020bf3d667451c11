package dev.penstock.connectors.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.connectors.dialect.Dialects;
import dev.penstock.expression.Settings;
import dev.penstock.expression.Type;
import dev.penstock.expression.check.Term;
import dev.penstock.expression.error.Failure;
import dev.penstock.expression.value.DateTime;
import java.time.LocalDateTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SqlParametersTest {
    private static SqlParameters with(String product, Term.Constant value) {
        return new SqlParameters(
                name -> name.equalsIgnoreCase("$$P") ? value : null,
                (name, text) -> text.equals("A = 1"),
                Settings.POWERCENTER_DATE_FORMAT,
                Dialects.of("jdbc:" + product + ":x"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '^', textBlock = """
            h2         | A = '$$P' -- it's $$P          | it's      | A = 'it''s' -- it's $$P
            mariadb    | A = "$$P" AND B = '$$p'        | \\"'      | A = "\\\\""'" AND B = '\\\\"'''
            postgresql | A = E'$$P' AND B = '$$P'       | \\        | A = E'\\\\' AND B = '\\'
            postgresql | A = $$P AND B = $$P            | x         | A = 'x' AND B = 'x'
            postgresql | DO $$BEGIN f('$$P'); END$$     | x         | DO $$BEGIN f('x'); END$$
            sqlserver  | [it's] = $$P                   | x         | [it's] = N'x'
            oracle     | A = q'[it's]' AND B = $$P      | 'x'       | A = q'[it's]' AND B = 'x'
            h2         | A = 1-$$P                      | -1        | A = 1-(-1)
            h2         | A = $$P                        | 00501     | A = '00501'
            h2         | A = $$P                        | 1, 2      | A = '1, 2'
            h2         | A IN ($$P)                     | 1,'it''s' | A IN (1, 'it''s')
            h2         | A BETWEEN $$P AND $$P          | x         | A BETWEEN 'x' AND 'x'
            h2         | SELECT * FROM $$P.T JOIN T_$$P | EU        | SELECT * FROM EU.T JOIN T_EU
            h2         | B = 2 AND ($$P)                | A = 1     | B = 2 AND (A = 1)
            """)
    void aValueTakesTheFormOfItsPlace(String product, String sql, String value, String filled) {
        assertThat(with(product, Term.Constant.of(value)).fill(sql)).isEqualTo(filled);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "$$P",
                "B = 2 AND ($$P)",
                "B = 2 $$P",
                "SELECT 1 FROM $$P",
                "SELECT \"$$P\"",
                "DO $x$ '$$P' $x$",
                "ORDER BY $$P",
                "A = $$OTHER",
                "A = '$$OTHER'"
            })
    void aValueThatWouldBeSqlIsRefused(String sql) {
        assertThatThrownBy(() -> with("postgresql", Term.Constant.of("1 = 1")).fill(sql))
                .isInstanceOf(Failure.class)
                .hasMessageContaining("$$");
    }

    @Test
    void aDateIsALiteralOrHasTheSessionsFormat() {
        Term.Constant time =
                new Term.Constant(Type.DATETIME, new DateTime().set(LocalDateTime.parse("2024-02-29T13:45:07")));
        assertThat(with("oracle", time).fill("A > $$P OR A > TO_DATE('$$P')"))
                .isEqualTo("A > TIMESTAMP '2024-02-29 13:45:07' OR A > TO_DATE('02/29/2024 13:45:07')");
    }

    @Test
    void scriptsSplitOnlyBetweenStatements() {
        assertThat(SqlText.statements(
                        "a ';' /* ; */; -- ;\n; BEGIN b\\; END\\;; BEGIN c; d; END;\n/\ne\n/\n2",
                        SqlText.Syntax.ORACLE))
                .containsExactly("a ';' /* ; */", "BEGIN b; END;", "BEGIN c; d; END;", "e\n/\n2");
    }
}
