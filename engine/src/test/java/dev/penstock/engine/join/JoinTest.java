package dev.penstock.engine.join;

import static dev.penstock.engine.MappingTable.mapping;
import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.engine.MappingTable;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class JoinTest {
    private static MappingTable joined(String properties) {
        return mapping("""
                steps: [{kind: joiner, name: jnr, condition: dept = dept, %s}]
                links: ["depts -> jnr[master]", "staff -> jnr[detail]", jnr -> out]
                """.formatted(properties))
                .source(
                        "depts",
                        "dept integer | place string(9)\nNULL | Limbo\n10 | York\n20 | Dallas\n20 | Austin\n25 | Boston")
                .source("staff", "name string(9) | dept integer\nKing | 10\nFord | 20\nNew | 30\nLost | NULL");
    }

    @Test
    void rowsLeaveInDetailOrderWithUnmatchedMastersLast() {
        joined("join: full_outer").target("out", """
                name string(9) | dept integer | place string(9)
                King | 10   | York
                Ford | 20   | Dallas
                Ford | 20   | Austin
                New  | 30   | NULL
                Lost | NULL | NULL
                NULL | NULL | Limbo
                NULL | 25   | Boston
                """).check();
    }

    @Test
    void sortedInputKeepsItsOrderThroughAnOuterJoin() {
        joined("join: full_outer, sortedInput: true")
                .target("out", "dept integer\n10\n20\n20\n25\n30\nNULL\nNULL")
                .check();
    }

    @Test
    void inputsSortedByDifferentCollationsLoseNoMatch() {
        mapping("""
                steps: [{kind: joiner, name: jnr, condition: dept = dept, sortedInput: true}]
                links: ["depts -> jnr[master]", "staff -> jnr[detail]", jnr -> out]
                """)
                .source("depts", "dept string(1)\na\nB\nc")
                .source("staff", "dept string(1)\nB\na\nc")
                .target("out", "dept string(1)\nB\na\nc")
                .check();
    }

    @Test
    void aSourceJoinsItself() {
        mapping("""
                steps: [{kind: joiner, name: jnr, condition: id = boss, prefix: boss_}]
                links: ["staff -> jnr[master]", "staff -> jnr[detail]", jnr -> out]
                """)
                .source("staff", "id integer | boss integer\n1 | NULL\n2 | 3\n3 | 1")
                .target("out", "id integer | boss_boss integer\n2 | 1\n3 | NULL")
                .check();
    }

    static IntStream seeds() {
        return IntStream.range(0, 16);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void joinsAndExistsAgreeWithSql(int seed) throws SQLException {
        Random random = new Random(seed);
        String join =
                List.of("normal", "master_outer", "detail_outer", "full_outer").get(seed % 4);
        String condition = List.of(
                        "mk = dk", "mk = dk AND mt = dt", "mk <= dk AND mn > dk", "mt = dt AND mn != dn AND mk >= dk")
                .get(seed / 4);
        try (Connection h2 = DriverManager.getConnection("jdbc:h2:mem:")) {
            String masters = fill(h2, "m", random);
            String details = fill(h2, "d", random);
            List<String> pairs =
                    rows(h2, "SELECT did, mid FROM d " + (seed % 2 == 1 ? "LEFT" : "") + " JOIN m ON " + condition);
            if (seed % 4 >= 2) {
                pairs.addAll(
                        rows(h2, "SELECT NULL, mid FROM m WHERE NOT EXISTS (SELECT 1 FROM d WHERE " + condition + ")"));
            }
            Map<String, List<String>> result = mapping("""
                    steps:
                      - {kind: joiner, name: jnr, join: %s, condition: %s}
                      - {kind: exists, name: has, not: %s, condition: %2$s}
                    links: ["m -> jnr[master]", "d -> jnr[detail]", jnr -> pairs, "m -> has[other]", d -> has, has -> kept]
                    """.formatted(join, condition, seed % 2 == 0))
                    .source("m", masters)
                    .source("d", details)
                    .target("pairs", "did integer | mid integer")
                    .target("kept", "did integer")
                    .outcome()
                    .targets();
            assertThat(result.get("pairs")).containsExactlyInAnyOrderElementsOf(pairs);
            assertThat(result.get("kept"))
                    .isEqualTo(rows(
                            h2,
                            "SELECT did FROM d WHERE " + (seed % 2 == 0 ? "NOT" : "")
                                    + " EXISTS (SELECT 1 FROM m WHERE " + condition + ") ORDER BY did"));
        }
    }

    private static String fill(Connection h2, String side, Random random) throws SQLException {
        h2.createStatement()
                .execute("CREATE TABLE %s (%1$sid INT, %1$sk DECIMAL(5,1), %1$sn INT, %1$st VARCHAR(3))"
                        .formatted(side));
        StringBuilder table = new StringBuilder(
                "%sid integer | %1$sk decimal(5,1) | %1$sn integer | %1$st string(3)\n".formatted(side));
        for (int id = 0; id < 120; id++) {
            int near = random.nextInt(80) - 40;
            String key = random.nextInt(9) == 0 ? "NULL" : near + (random.nextBoolean() ? ".5" : "");
            String number = random.nextInt(9) == 0 ? "NULL" : String.valueOf(near + random.nextInt(4));
            String text = List.of("NULL", "'a'", "'A'", "'é'", "'ab'").get(random.nextInt(5));
            h2.createStatement()
                    .execute("INSERT INTO %s VALUES (%d, %s, %s, %s)".formatted(side, id, key, number, text));
            table.append("%d | %s | %s | %s\n".formatted(id, key, number, text));
        }
        return table.toString();
    }

    private static List<String> rows(Connection h2, String query) throws SQLException {
        List<String> rows = new ArrayList<>();
        try (ResultSet result = h2.createStatement().executeQuery(query)) {
            while (result.next()) {
                String first = Objects.toString(result.getString(1), "NULL");
                rows.add(
                        result.getMetaData().getColumnCount() == 1
                                ? first
                                : first + " | " + Objects.toString(result.getString(2), "NULL"));
            }
        }
        return rows;
    }

    @Test
    void aDefaultOfErrorIsForNullsThatEnter() {
        joined(
                        "join: master_outer, master: [dept integer, {name: place, type: string(9), defaultValue: \"ERROR('no place')\"}]")
                .target("out", "place string(9)\nYork\nDallas\nAustin\nNULL\nNULL")
                .check();
    }
}
