package dev.penstock.engine.aggregate;

import static dev.penstock.engine.MappingTable.mapping;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.engine.MappingTable;
import dev.penstock.engine.flow.Count;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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

    @ParameterizedTest
    @ValueSource(
            strings = {"SUM(n)", "COUNT(*)", "AVG(n, n > 2)", "MEDIAN(n)", "FIRST(n) - LAST(n)", "MAX(n) + STDDEV(n)"})
    void columnsAgreeWithFilteredAggregates(String value) {
        Random random = new Random(3);
        StringBuilder rows = new StringBuilder("g integer | k decimal(3,1) | n integer\n");
        for (int i = 0; i < 300; i++) {
            rows.append(random.nextInt(20) + " | " + (i % 11 == 0 ? "NULL" : random.nextInt(6)) + " | "
                    + random.nextInt(9) + "\n");
        }
        List<String> keys = List.of("0", "1", "NULL", "1.0", "2", "3", "4", "5", "99");
        List<String> columns = new ArrayList<>();
        List<String> filtered = new ArrayList<>();
        StringBuilder heading = new StringBuilder("g integer");
        for (String key : keys) {
            String port = "c" + columns.size() + " double";
            String only = key.equals("NULL") ? "ISNULL(k)" : "k = " + key;
            columns.add(port + " = " + key);
            filtered.add("'" + port + " = "
                    + value.replace("*", "n")
                            .replace("(n)", "(n, " + only + ")")
                            .replace("n > 2", "n > 2 AND " + only) + "'");
            heading.append(" | ").append(port);
        }
        Map<String, List<String>> targets = mapping("""
                steps:
                  - {kind: pivot, name: p, groupBy: [g], pivotOn: k, value: "%s", columns: %s}
                  - {kind: aggregator, name: a, groupBy: [g], ports: %s}
                links: [in -> p, p -> pivoted, in -> a, a -> aggregated]
                """.formatted(value, columns, filtered))
                .source("in", rows.toString())
                .target("pivoted", heading.toString())
                .target("aggregated", heading.toString())
                .outcome()
                .targets();
        assertThat(targets.get("pivoted")).hasSize(20).isEqualTo(targets.get("aggregated"));
    }
}
