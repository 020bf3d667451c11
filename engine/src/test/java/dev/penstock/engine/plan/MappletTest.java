package dev.penstock.engine.plan;

import static dev.penstock.engine.MappingTable.mapping;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class MappletTest {
    @Test
    void eachUseHasItsOwnStateAndPassiveUsesRejoin() {
        mapping("""
                steps:
                  - {kind: mapplet, name: one, mapplet: running}
                  - {kind: mapplet, name: two, mapplet: running}
                  - {kind: reuse, name: twice}
                links: [rows.n -> one.amount, rows -> twice, twice.double -> two.amount, one.total -> out.a, two.total -> out.b, one.word -> out.word]
                ---
                kind: transformation
                name: twice
                step: {kind: expression, name: twice, ports: [double integer = n * 2]}
                ---
                kind: mapplet
                name: running
                steps:
                  - {kind: input, name: in, ports: [amount integer]}
                  - {kind: lookup, name: names, source: words, condition: n = wanted, returns: word, ports: [in wanted integer]}
                  - {kind: expression, name: sum, ports: [var so_far integer = so_far + amount, total integer = so_far, "word string(5) = :LKP.names(amount)"]}
                  - {kind: output, name: result, ports: [total integer, word string(5)]}
                links: [in -> sum, sum -> result]
                """)
                .source("rows", "n integer\n1\n2\n3")
                .table("words", "n integer | word string(5)\n2 | two")
                .target("out", "a integer | b integer | word string(5)\n1 | 2 | NULL\n3 | 6 | two\n6 | 12 | NULL")
                .check();
    }

    @Test
    void aMappletThatHoldsItselfIsRefused() {
        assertThatThrownBy(() -> mapping("""
                steps: [{kind: mapplet, name: loop}]
                links: [rows -> out]
                ---
                kind: mapplet
                name: loop
                steps: [{kind: mapplet, name: loop}]
                """)
                        .source("rows", "n integer")
                        .target("out", "n integer")
                        .check())
                .hasMessageContaining("the mapplet loop holds itself");
    }
}
