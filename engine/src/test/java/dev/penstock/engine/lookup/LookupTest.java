package dev.penstock.engine.lookup;

import static dev.penstock.engine.MappingTable.mapping;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.engine.MappingTable;
import dev.penstock.engine.flow.Count;
import dev.penstock.engine.flow.FailedRow;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LookupTest {
    private static final String ORDERS = """
            id integer | zip string(5)
            1 | 00501
            2 | 99999
            3 | NULL
            4 | 32801
            """;
    private static final String ZIPS = """
            zip string(5) | city string(20)
            32801 | Orlando
            00501 | Holtsville
            NULL  | Nowhere
            32801 | Eola
            """;

    private static MappingTable cities(String properties) {
        return mapping("""
                steps: [{kind: lookup, name: lkp, source: zips, condition: zip = zip, %s}]
                links: [orders -> lkp, lkp -> out]
                """.formatted(properties)).source("orders", ORDERS).table("zips", ZIPS);
    }

    @ParameterizedTest
    @CsvSource({"first, Eola", "last, Orlando", "any, Eola"})
    void aPolicyPicksByValueAndNullMatchesNull(String policy, String city) {
        cities("onMultiple: " + policy).target("out", """
                id integer | zip string(5) | city string(20)
                1 | 00501 | Holtsville
                2 | 99999 | NULL
                3 | NULL  | Nowhere
                4 | 32801 | %s
                """.formatted(city)).check();
    }

    @Test
    void severalMatchesAreARowErrorByDefault() {
        assertThatThrownBy(() -> cities("").target("out", "city string(20)").check())
                .hasMessageContaining("More than one row of the lookup lkp matches 32801")
                .hasMessageContaining("row 4");
    }

    @Test
    void allMatchesLeaveAndADefaultStandsForNone() {
        MappingTable.Outcome outcome = cities(
                        "onMultiple: all, columns: [zip string(5), {name: city, type: string(20), defaultValue: \"'?'\"}]")
                .target("out", """
                id integer | city string(20)
                1 | Holtsville
                2 | ?
                3 | Nowhere
                4 | Eola
                4 | Orlando
                """)
                .check();
        assertThat(outcome.step("lkp").get(Count.ADDED)).isEqualTo(1);
        assertThat(outcome.step("lkp (cache)").get(Count.OUT)).isEqualTo(4);
    }

    @Test
    void rowsWithoutAMatchCanTakeTheirOwnOutput() {
        mapping("""
                steps: [{kind: lookup, name: lkp, source: zips, condition: zip = zip, onMultiple: last, noMatchOutput: true}]
                links: [orders -> lkp, lkp -> found, "lkp[noMatch] -> lost"]
                """)
                .source("orders", ORDERS)
                .table("zips", ZIPS)
                .target("found", "id integer | city string(20)\n1 | Holtsville\n3 | Nowhere\n4 | Orlando")
                .target("lost", "id integer | zip string(5)\n2 | 99999")
                .check();
    }

    @Test
    void anExpressionCallsARangeLookupOfAnotherNumberType() {
        mapping("""
                steps:
                  - {kind: lookup, name: grade, source: grades, condition: low <= pay AND high >= pay, returns: grade, ports: ["in pay decimal(7,2)"]}
                  - {kind: expression, name: exp, ports: ["grade string(1) = IIF(pay > 0, :LKP.grade(pay), '-')"]}
                links: [staff -> exp, exp -> out]
                """)
                .source("staff", "pay decimal(7,2)\n700\n1200.50\n1201\n0\nNULL\n9999")
                .table(
                        "grades",
                        "low integer | high integer | grade string(1)\n1201 | 3000 | B\n700 | 1200 | A\nNULL | 99999 | X")
                .target("out", "grade string(1)\nA\nNULL\nB\n-\n-\nNULL")
                .check();
    }

    @Test
    void caseCountsUnlessIgnored() {
        for (String setting : List.of("false", "true")) {
            mapping("""
                    steps: [{kind: lookup, name: lkp, source: codes, condition: code = code, prefix: ref_, ignoreCase: %s}]
                    links: [rows -> lkp, lkp -> out]
                    """.formatted(setting))
                    .source("rows", "code string(2)\nAB\nab")
                    .table("codes", "code string(5)\nAB")
                    .target("out", "ref_code string(5)\nAB\n" + (setting.equals("true") ? "AB" : "NULL"))
                    .check();
        }
    }

    @Test
    void portsOfOneNameAskForAPrefix() {
        assertThatThrownBy(() -> mapping(
                                "steps: [{kind: lookup, name: lkp, source: zips, condition: zip = zip}]\nlinks: [rows -> lkp, lkp -> out]\n")
                        .source("rows", ZIPS)
                        .table("zips", ZIPS)
                        .target("out", "zip string(5)")
                        .check())
                .hasMessageContaining("set a prefix");
    }

    @Test
    void aDynamicCacheSeesTheRowsBefore() {
        mapping("""
                steps:
                  - kind: lookup
                    name: lkp
                    source: known
                    prefix: old_
                    condition: id = id
                    dynamic:
                      insertElseUpdate: true
                      updateIf: name != 'never' AND old_name != 'fixed'
                      columns: [{column: sk}, {column: name, value: name, ignoreNull: true}]
                links: [rows -> lkp, lkp -> out]
                """)
                .table("known", "sk decimal(9,0) | id integer | name string(9)\n7 | 1 | ann\n3 | 2 | fixed")
                .source(
                        "rows",
                        "id integer | name string(9)\n5 | a\n5 | b\n1 | ann\n1 | NULL\n1 | never\n1 | anna\n2 | x\n6 | c\n5 | b")
                .target("out", """
                NewLookupRow integer | old_sk integer | old_id integer | old_name string(9)
                1 | 8 | 5 | a
                2 | 8 | 5 | b
                0 | 7 | 1 | ann
                0 | 7 | 1 | ann
                0 | 7 | 1 | ann
                2 | 7 | 1 | anna
                0 | 3 | 2 | fixed
                1 | 9 | 6 | c
                0 | 8 | 5 | b
                """)
                .check();
    }

    @Test
    void aDynamicCacheOnDiskAgreesWithAMap() {
        Random random = new Random(5);
        Map<Integer, Integer> cache = new HashMap<>();
        StringBuilder rows = new StringBuilder("id integer | n integer\n");
        StringBuilder expected = new StringBuilder("NewLookupRow integer | old_n integer\n");
        for (int i = 0; i < 1500; i++) {
            int id = random.nextInt(600);
            int n = random.nextInt(3);
            Integer old = cache.put(id, n);
            rows.append(id + " | " + n + "\n");
            expected.append((old == null ? "1 | " + n : (old == n ? "0 | " : "2 | ") + old) + "\n");
        }
        mapping("""
                steps: [{kind: lookup, name: lkp, source: known, prefix: old_, condition: id = id, dynamic: {insertElseUpdate: true, oldValues: true, columns: [{column: n, value: n}]}}]
                links: [rows -> lkp, lkp -> out]
                """)
                .table("known", "id integer | n integer")
                .source("rows", rows.toString())
                .target("out", expected.toString())
                .check();
    }

    @Test
    void aDynamicCacheGoesByWhatTheSessionTreatsRowsAs() {
        mapping("""
                steps: [{kind: lookup, name: lkp, source: known, prefix: old_, condition: id = id, dynamic: {columns: [{column: n, value: n}]}}]
                links: [rows -> lkp, lkp -> out]
                """)
                .session("treatRowsAs: update")
                .table("known", "id integer | n integer\n1 | 5")
                .source("rows", "id integer | n integer\n1 | 6\n2 | 7")
                .target("out", "NewLookupRow integer\nupdate: 2\nupdate: 0")
                .check();
    }

    @ParameterizedTest
    @ValueSource(strings = {"first", "all"})
    void aDefaultOfErrorOrAbortDemandsAMatch(String policy) {
        String properties = "onMultiple: " + policy
                + ", columns: [zip string(5), {name: city, type: string(20), defaultValue: \"%s('unknown')\"}]";
        MappingTable.Outcome outcome = cities(properties.formatted("ERROR"))
                .session("errorLimit: 1")
                .target("out", "city string(20)")
                .outcome();
        assertThat(outcome.targets().get("out")).startsWith("Holtsville", "Nowhere", "Eola");
        assertThat(outcome.failed()).extracting(FailedRow::row).containsExactly(2L);
        assertThatThrownBy(cities(properties.formatted("ABORT"))
                        .session("errorLimit: 1")
                        .target("out", "city string(20)")::check)
                .hasMessage("Step lkp, port city, row 2 of orders: unknown");
    }
}
