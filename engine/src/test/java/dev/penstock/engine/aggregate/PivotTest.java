package dev.penstock.engine.aggregate;

import static dev.penstock.engine.MappingTable.mapping;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.engine.MappingTable;
import dev.penstock.engine.flow.Count;
import org.junit.jupiter.api.Test;

class PivotTest {
    private static MappingTable pivot(String more) {
        return mapping("""
                steps:
                  - kind: pivot
                    name: p
                    groupBy: [shop]
                    pivotOn: quarter
                    value: SUM(amount) + COUNT(*)
                    columns: ['"1" integer', spring integer = 2, unknown integer = NULL]
                    %s
                links: [in -> p, p -> out]
                """.formatted(more)).source("in", """
                        shop string | quarter integer | amount integer
                        b | 1    | 10
                        a | 2    | 20
                        b | 1    | 30
                        a | NULL | 40
                        c | 3    | 50
                        """).target("out", """
                        shop string | "1" integer | spring integer | unknown integer
                        a | NULL | 21   | 41
                        b | 42   | NULL | NULL
                        """);
    }

    @Test
    void eachColumnAggregatesItsOwnRows() {
        assertThat(pivot("dropOthers: true").check().step("p").get(Count.FILTERED))
                .isEqualTo(1);
    }

    @Test
    void aValueWithNoColumnIsAnError() {
        assertThatThrownBy(pivot("")::check)
                .hasMessageContaining("Step p, port quarter, value '3', row 5 of in: No column");
    }
}
