package dev.penstock.engine.sequence;

import static dev.penstock.engine.MappingTable.mapping;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.engine.MappingTable;
import dev.penstock.engine.plan.SavedValues;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SequenceTest {
    private static final String ROWS = "n integer\n1\n2\n3";

    private static MappingTable numbered(String properties, String expected) {
        return mapping("steps: [{kind: sequence, name: seq, %s}]\nlinks: [rows -> seq, seq -> out]\n"
                        .formatted(properties))
                .source("rows", ROWS)
                .target("out", expected);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "first: 10, increment: 5 | 10 15 20 | 25 30 35",
                "reset: true | 1 2 3 | 1 2 3",
                "end: 4, cycleTo: 3 | 1 2 3 | 4 3 4",
                "shared: keys, first: 7 | 7 8 9 | 10 11 12"
            })
    void goesOnInTheNextRun(String properties, String first, String second) {
        MappingTable table = numbered(properties, "NEXTVAL bigint\n" + first.replace(' ', '\n'));
        table.check();
        SavedValues saved = SavedValues.inMemory();
        table.run(2, 2, 0, saved);
        assertThat(table.run(2, 2, 0, saved).targets().get("out")).containsExactly(second.split(" "));
    }

    @Test
    void failsPastItsEnd() {
        assertThatThrownBy(() -> numbered("end: 2", "NEXTVAL bigint").check())
                .hasMessageContaining("seq has passed its end, 2");
        assertThatThrownBy(numbered("first: " + (Long.MAX_VALUE - 2), "NEXTVAL bigint")::check)
                .hasMessageContaining("seq has passed its end");
    }

    @Test
    void standingAloneItGivesEachStepOtherValuesAndLaterGroupsGoOn() {
        mapping("""
                steps: [{kind: sequence, name: seq}]
                links: [rows -> a, rows -> b, more -> c, seq -> a, seq -> b, seq -> c]
                loadOrder: [c]
                """)
                .source("rows", ROWS)
                .source("more", "n integer\n9")
                .target("a", "n integer | NEXTVAL bigint\n1 | 2\n2 | 4\n3 | 6")
                .target("b", "n integer | NEXTVAL bigint\n1 | 3\n2 | 5\n3 | 7")
                .target("c", "n integer | NEXTVAL bigint | CURRVAL bigint\n9 | 1 | 2")
                .check();
    }

    @Test
    void aNormalizerNumbersRowsAndOccurrences() {
        mapping("""
                steps:
                  - kind: normalizer
                    name: nrm
                    fields: [{name: store, type: string(5)}, {name: sales, type: integer, from: [q1, q2, q3]}, {name: half, type: integer, from: [q1, q2]}]
                    keys: [{name: GK, first: 50}]
                    occurrences: [{name: GCID}]
                links: [stores -> nrm, nrm -> out]
                """)
                .source(
                        "stores",
                        "store string(5) | q1 integer | q2 integer | q3 integer\nA | 1 | NULL | 3\nB | 4 | 5 | 6")
                .target("out", """
                GK bigint | GCID integer | store string(5) | sales integer | half integer
                50 | 1 | A | 1    | 1
                50 | 2 | A | NULL | NULL
                50 | 3 | A | 3    | NULL
                51 | 1 | B | 4    | 4
                51 | 2 | B | 5    | 5
                51 | 3 | B | 6    | NULL
                """)
                .check();
    }

    @Test
    void stepsThatShareACounterTakeTurnsWhateverTheBatches() {
        mapping(
                        "steps: [{kind: sequence, name: one, shared: keys}, {kind: sequence, name: two, shared: keys}]\nlinks: [rows -> one, rows -> two, one -> a, two -> b]\n")
                .source("rows", ROWS)
                .target("a", "NEXTVAL bigint\n2\n4\n6")
                .target("b", "NEXTVAL bigint\n1\n3\n5")
                .check();
    }

    @Test
    void aMisspeltOccurrenceIsRefused() {
        assertThatThrownBy(mapping(
                                "steps: [{kind: normalizer, name: nrm, fields: [{name: v, type: integer, from: [n, m]}]}]\nlinks: [rows -> nrm, nrm -> out]\n")
                        .source("rows", ROWS)
                        .target("out", "v integer")::check)
                .hasMessageContaining("port m: nothing is linked to it");
    }
}
