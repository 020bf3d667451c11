package dev.penstock.engine.sort;

import dev.penstock.engine.MappingTable;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Sorts, aggregates, ranks and windows of seeded random rows, against what H2 makes of the same in SQL. */
class SqlAgreementTest {
    private static final String COLUMNS =
            "id integer | i bigint | s string | d decimal(12,2) | w decimal(30,1) | f double | t datetime | x integer";
    private static final List<String> KEYS = List.of("i", "s", "d", "w", "f", "t");

    private final List<List<String>> rows = new ArrayList<>();
    private Random random;

    private String any(String... values) {
        return random.nextInt(8) == 0 ? "NULL" : values[random.nextInt(values.length)];
    }

    private void generate(int seed) {
        random = new Random(seed * 7919L);
        for (int id = 0, count = 1 + random.nextInt(400); id < count; id++) {
            rows.add(List.of(
                    "" + id,
                    any(
                            "0",
                            "-1",
                            "255",
                            "256",
                            "-257",
                            "9223372036854775807",
                            "-9223372036854775807",
                            "" + random.nextInt()),
                    any(
                            "a",
                            "ab",
                            "B",
                            "é",
                            "語",
                            "a long shared beginning",
                            "a long shared beginning " + random.nextInt(30)),
                    any(
                            "0.00",
                            "-0.01",
                            BigDecimal.valueOf(random.nextInt(200_000) - 100_000, 2)
                                    .toString()),
                    any(
                            "1.5",
                            "-1.5",
                            "12345678901234567890123456.7",
                            "-12345678901234567890123456.7",
                            "922337203685477580.8"),
                    any("0", "-2.5", "1e300", "-1e-300", "" + random.nextInt(1000) / 8.0),
                    any("1969-12-31 23:59:59", "0001-01-01 00:00:00", "2024-02-29 12:00:00", "2024-02-29 12:00:01"),
                    any("" + (random.nextInt(100) - 30))));
        }
    }

    private List<String> keys(int count) {
        List<String> keys = new ArrayList<>(KEYS);
        Collections.shuffle(keys, random);
        return keys.subList(0, count);
    }

    private String directed(List<String> keys) {
        return keys.stream()
                .map(key -> key + (random.nextBoolean() ? " desc" : ""))
                .collect(Collectors.joining(", "));
    }

    private void agree(String step, String outputs, String query) throws SQLException {
        StringBuilder expected = new StringBuilder(outputs);
        try (Connection h2 = DriverManager.getConnection("jdbc:h2:mem:;DEFAULT_NULL_ORDERING=HIGH");
                Statement sql = h2.createStatement()) {
            sql.execute("create table r ("
                    + COLUMNS.replace('|', ',').replace("string", "varchar").replace("datetime", "timestamp") + ")");
            for (List<String> row : rows) {
                sql.execute("insert into r values ('"
                        + String.join("', '", row).concat("')").replace("'NULL'", "NULL"));
            }
            try (ResultSet found = sql.executeQuery(query)) {
                while (found.next()) {
                    for (int column = 1; column <= found.getMetaData().getColumnCount(); column++) {
                        expected.append(column == 1 ? "\n" : " | ")
                                .append(Objects.requireNonNullElse(found.getString(column), "NULL"));
                    }
                }
            }
        }
        MappingTable.mapping("steps: [{name: step, " + step + "}]\nlinks: [in -> step, step -> out]")
                .source(
                        "in",
                        COLUMNS
                                + rows.stream()
                                        .map(row -> "\n" + String.join(" | ", row))
                                        .collect(Collectors.joining()))
                .target("out", expected.toString())
                .check();
    }

    /** Each output is a port, its expression and the same in SQL. */
    private void agree(String step, String from, String[]... outputs) throws SQLException {
        agree(
                step + ", ports: [" + joined(outputs, ", ", each -> "\"" + each[0] + " = " + each[1] + "\"") + "]",
                joined(outputs, " | ", each -> each[0]),
                "select "
                        + joined(
                                outputs,
                                ", ",
                                each -> "cast(" + each[2] + " as " + each[0].split(" ")[1].replace("string", "varchar")
                                        + ")")
                        + from);
    }

    private static String joined(String[][] outputs, String separator, Function<String[], String> part) {
        return Stream.of(outputs).map(part).collect(Collectors.joining(separator));
    }

    private static String[] same(String port, String expression) {
        return new String[] {port, expression, expression};
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12})
    void sorts(int seed) throws SQLException {
        generate(seed);
        String keys = directed(keys(1 + seed % 3));
        agree("kind: sorter, keys: [" + keys + "]", "id integer", "select id from r order by " + keys + ", id");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void distinctRowsAndRanks(int seed) throws SQLException {
        generate(seed);
        String keys = String.join(", ", keys(seed));
        agree(
                "kind: distinct, keys: [" + keys + "]",
                "id integer",
                "select min(id) from r group by " + keys + " order by " + keys);
        agree(
                "kind: rank, rankBy: x, ranks: 3, groupBy: [" + keys + "]",
                "id integer | RANKINDEX integer",
                ("select id, rank() over (partition by %1$s order by x desc nulls last) place from r"
                                + " qualify row_number() over (partition by %1$s order by x desc nulls last, id) <= 3"
                                + " order by %1$s, place, id")
                        .formatted(keys));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void aggregates(int seed) throws SQLException {
        generate(seed);
        String keys = String.join(", ", keys(1 + seed % 3));
        agree(
                "kind: aggregator, groupBy: [" + keys + "]",
                " from r group by " + keys + " order by " + keys,
                same("a bigint", "COUNT(*)"),
                same("b bigint", "COUNT(s)"),
                same("c decimal(38,0)", "SUM(i)"),
                same("e decimal(38,1)", "SUM(w)"),
                same("g decimal(20,4)", "AVG(d)"),
                same("h string", "MIN(s)"),
                same("j decimal(30,1)", "MAX(w)"),
                same("k decimal(20,3)", "MEDIAN(d)"),
                new String[] {"l decimal(20,2)", "SUM(d * x, x > 5)", "SUM(d * x) filter (where x > 5)"},
                new String[] {"m decimal(20,3)", "STDDEV(x)", "case count(x) when 1 then 0 else stddev_samp(x) end"},
                new String[] {"n integer", "FIRST(id, x > 0)", "min(id) filter (where x > 0)"},
                new String[] {"o integer", "id", "max(id)"});
    }

    @ParameterizedTest
    @ValueSource(strings = {"null 0", "-2 0", "-1 3", "2 4", "-5 -2", "0 null", "null null", "null -1", "3 null"})
    void windows(String frame) throws SQLException {
        generate(frame.hashCode());
        String[] ends = frame.split(" ");
        List<String> keys = keys(2);
        String order = directed(keys.subList(1, 2));
        String ties = " over (partition by " + keys.getFirst() + " order by " + order;
        String each = ties + ", id)";
        String framed =
                ties + ", id rows between " + bound(ends[0], "preceding") + " and " + bound(ends[1], "following") + ")";
        BiFunction<String, String, String[]> framing = (port, call) -> new String[] {port, call, call + framed};
        agree(
                "kind: window, groupBy: [%s], orderBy: [%s], frame: {from: %s, to: %s}"
                        .formatted(keys.getFirst(), order, ends[0], ends[1]),
                " from r order by " + keys.getFirst() + ", " + order + ", id",
                same("a integer", "id"),
                new String[] {"b bigint", "ROW_NUMBER()", "ROW_NUMBER()" + each},
                new String[] {"c bigint", "RANK()", "RANK()" + ties + ")"},
                new String[] {"e bigint", "DENSE_RANK()", "DENSE_RANK()" + ties + ")"},
                new String[] {"g bigint", "NTILE(7)", "NTILE(7)" + each},
                new String[] {"h decimal(12,9)", "CUME_DIST()", "CUME_DIST()" + ties + ")"},
                new String[] {"j decimal(12,9)", "PERCENT_RANK()", "PERCENT_RANK()" + ties + ")"},
                new String[] {"k string", "LAG(s)", "LAG(s)" + each},
                new String[] {"l integer", "LEAD(x, 3, id)", "LEAD(x, 3, id)" + each},
                framing.apply("m decimal(20,2)", "SUM(d)"),
                framing.apply("n decimal(20,4)", "AVG(d)"),
                framing.apply("o bigint", "COUNT(*)"),
                framing.apply("p string", "MIN(s)"),
                framing.apply("q integer", "MAX(x)"),
                new String[] {"u integer", "FIRST(x)", "FIRST_VALUE(x) ignore nulls" + framed},
                new String[] {"v integer", "LAST(x)", "LAST_VALUE(x) ignore nulls" + framed});
    }

    private static String bound(String rows, String side) {
        if (rows.equals("null")) {
            return "unbounded " + side;
        }
        return rows.startsWith("-") ? rows.substring(1) + " preceding" : rows + " following";
    }
}
