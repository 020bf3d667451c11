package dev.penstock.engine.sort;

import static dev.penstock.engine.MappingTable.mapping;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.engine.MappingTable;
import dev.penstock.engine.flow.Count;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SortTest {
    private static final String PEOPLE = """
            id integer | name string | pay decimal(9,2)
            1 | bob  | 10.50
            2 | Zoe  | NULL
            3 | Bob  | -3.00
            4 | NULL | 10.50
            5 | bob  | 10.50
            6 | élan | 200.00
            """;

    private static MappingTable step(String properties) {
        return mapping("steps: [{name: s, " + properties + "}]\nlinks: [in -> s, s -> out]")
                .source("in", PEOPLE);
    }

    private static void givesIds(String properties, String ids) {
        step(properties).target("out", "id integer\n" + ids.replace(' ', '\n')).check();
    }

    @Test
    void textIsInCodeOrderWithNullHighAndEqualKeysStayInOrder() {
        givesIds("kind: sorter, keys: [name]", "3 2 1 5 6 4");
        givesIds("kind: sorter, keys: [name desc]", "4 6 1 5 2 3");
    }

    @Test
    void caseAndNullsAreOptions() {
        givesIds("kind: sorter, keys: [name], ignoreCase: true, nullsLow: true", "4 1 3 5 2 6");
        givesIds("kind: sorter, keys: [pay desc, id desc], nullsLow: true", "6 5 4 1 3 2");
    }

    @Test
    void aDistinctSorterComparesEveryPortLinkedOrNot() {
        MappingTable.Outcome outcome =
                step("kind: sorter, keys: [pay], distinct: true, ports: [name string, \"pay decimal(9,2)\"]")
                        .target("out", "pay decimal(9,2)\n-3.00\n10.50\n10.50\n200.00\nNULL")
                        .check();
        assertThat(outcome.step("s").get(Count.FILTERED)).isEqualTo(1);
    }

    @Test
    void distinctKeepsTheFirstRowOfEachKey() {
        givesIds("kind: distinct, keys: [name], ignoreCase: true", "1 2 6 4");
        givesIds("kind: distinct", "1 2 3 4 5 6");
    }

    @Test
    void rowTypesTravelWithTheirRows() {
        mapping("""
                steps:
                  - {kind: updateStrategy, name: mark, strategy: "IIF(id = 1, DD_DELETE, DD_INSERT)"}
                  - {kind: sorter, name: s, keys: [id desc]}
                links: [in -> mark, mark -> s, s -> out]
                """)
                .source("in", "id integer\n1\n2")
                .target("out", "id integer\n2\ndelete: 1")
                .check();
    }

    @Test
    void keysThatDifferOnlyAfterManyBytesAreMergedInOrder() {
        List<Integer> ends = new ArrayList<>(IntStream.range(1000, 2000).boxed().toList());
        Collections.shuffle(ends, new Random(1));
        String start = "x".repeat(300);
        mapping("steps: [{kind: sorter, name: s, keys: [text]}]\nlinks: [in -> s, s -> out]")
                .source(
                        "in",
                        "text string | n integer"
                                + ends.stream()
                                        .map(n -> "\n" + start + n + " | " + n)
                                        .collect(Collectors.joining()))
                .target(
                        "out",
                        "n integer" + ends.stream().sorted().map(n -> "\n" + n).collect(Collectors.joining()))
                .check();
    }

    @Test
    void anUnknownKeyIsRefusedWithASuggestion() {
        assertThatThrownBy(() -> givesIds("kind: sorter, keys: [nam]", "1"))
                .hasMessageContaining("no port nam; did you mean name?");
    }
}
