package dev.penstock.engine.flow;

import static dev.penstock.engine.MappingTable.mapping;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.engine.MappingTable;
import dev.penstock.expression.error.Loss;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FlowTest {
    private static final String AMOUNTS = """
            amount integer | box integer
            10 | 4
            5  | NULL
            0  | 0
            7  | 7
            """;

    @Test
    void variablesSeeThePreviousRowAndErrorsGoToTheErrorOutput() {
        mapping("""
                steps:
                  - kind: expression
                    name: sums
                    ports:
                      - var before bigint = total
                      - var total bigint = total + amount
                      - previous bigint = before
                      - share decimal(5,2) = total / box
                links: [in -> sums, sums -> out, "sums[errors] -> bad"]
                """).source("in", AMOUNTS).target("out", """
                        previous bigint | share decimal(5,2)
                        0  | 2.50
                        10 | NULL
                        15 | 3.14
                        """).target("bad", """
                        amount string | ERROR_PORT string | ERROR_CODE string | ERROR_ROW bigint
                        0 | share | DIVISION_BY_ZERO | 3
                        """).check();
    }

    @Test
    void aRowErrorFailsTheRunAndNamesItsPlace() {
        MappingTable narrow = mapping("links: [in -> out]")
                .source("in", "name string(9)\nAnn\nConceição")
                .target("out", "name string(4)\nAnn\nConc");
        assertThatThrownBy(narrow::check)
                .hasMessageStartingWith(
                        "Step out, port name, value 'Conceição', row 2 of in: The text is longer than its port");
        assertThat(narrow.session("asPowerCenter: true").check().step("out").losses())
                .isEqualTo(Map.of("name", Map.of(Loss.TEXT_CUT, 1L)));
    }

    @Test
    void branchesThatRejoinLineUpAndAnErrorCostsOnlyItsOwnBranch() {
        mapping("""
                steps:
                  - {kind: expression, name: left, ports: [inverse integer = 70 / amount]}
                  - {kind: expression, name: right, ports: [twice integer = 2 * amount]}
                links: [in -> left, in -> right, left.inverse -> both.inverse, right.twice -> both.twice, right -> one]
                """)
                .session("errorLimit: 1")
                .source("in", AMOUNTS)
                .target("both", "inverse integer | twice integer\n7 | 20\n14 | 10\n10 | 14")
                .target("one", "twice integer\n20\n10\n0\n14")
                .check();
    }

    @Test
    void aUnionOfARoutersGroupsKeepsInputOrder() {
        MappingTable.Outcome outcome = mapping("""
                steps:
                  - kind: router
                    name: split
                    groups: [{name: small, condition: amount < 8}, {name: boxed, condition: box > 0}]
                  - {kind: union, name: all, groups: [a, b]}
                  - {kind: filter, name: some, condition: amount}
                  - {kind: updateStrategy, name: mark, strategy: "IIF(amount = 5, DD_REJECT, IIF(amount = 7, DD_UPDATE))"}
                links:
                  - in -> split
                  - split[boxed] -> all[a]
                  - split[small] -> all[b]
                  - all -> some
                  - some -> mark
                  - mark -> out
                """)
                .source("in", AMOUNTS)
                .target("out", "amount integer\n10\nupdate: 7\nupdate: 7")
                .check();
        assertThat(outcome.step("split").get(Count.ADDED)).isEqualTo(1);
        assertThat(outcome.step("some").get(Count.FILTERED)).isEqualTo(1);
        assertThat(outcome.step("out").get(Count.REJECTED)).isEqualTo(1);
    }

    @Test
    void narrowRowsGoInPartsAndInOrderToAStepThatMakesThemWide() {
        List<String> ports =
                IntStream.range(0, 1000).mapToObj(i -> "p" + i + " integer").toList();
        List<String> rows = IntStream.range(0, 2500).mapToObj(Integer::toString).toList();
        MappingTable.Outcome outcome = mapping(
                        """
                steps: [{kind: expression, name: wide, ports: %s}, {kind: distinct, name: all}]
                links: [in -> wide, wide -> all, all -> distinct, wide -> out]
                """.formatted(ports.stream().map(port -> port + " = n").toList()))
                .source("in", "n integer\n" + String.join("\n", rows))
                .target("out", "p999 integer")
                .target("distinct", "p0 integer")
                .run(4096, 2, 1 << 28);
        assertThat(outcome.targets().values()).containsExactly(rows, rows);
    }
}
