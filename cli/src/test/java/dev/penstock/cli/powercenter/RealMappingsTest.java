package dev.penstock.cli.powercenter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.penstock.cli.Call;
import dev.penstock.model.Binding;
import dev.penstock.model.Mapping;
import dev.penstock.model.Records;
import dev.penstock.model.Session;
import dev.penstock.model.Target;
import dev.penstock.model.catalog.Catalog;
import dev.penstock.model.catalog.Filed;
import dev.penstock.model.catalog.Problems;
import dev.penstock.model.graph.Graph;
import dev.penstock.model.text.Yaml;
import dev.penstock.powercenter.Conversion;
import dev.penstock.service.definitions.DefinitionFiles;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Runs the public exports beside the checkout, where they are there. */
class RealMappingsTest {
    static final Path SHARED = Path.of("../../shared").toAbsolutePath().normalize();
    private static final Path EXPORTS = SHARED.resolve("powercenter/exports");

    /** What Oracle has and H2's imitation of it lacks. */
    public static final class OracleFunctions {
        private OracleFunctions() {}

        public static BigDecimal toNumber(String text) {
            return text == null ? null : new BigDecimal(text.strip());
        }
    }

    @TempDir
    Path dir;

    static Stream<DynamicTest> whereShared(DynamicTest... tests) {
        return Files.isDirectory(EXPORTS) ? Stream.of(tests) : Stream.of();
    }

    @TestFactory
    Stream<DynamicTest> realMappings() {
        return whereShared(
                dynamicTest("run on generated rows", this::runOnGeneratedRows),
                dynamicTest(
                        "type 1 overwrites",
                        () -> assertThat(history("SCD1", "T_EMP_SCD1", "SALARY"))
                                .containsExactly("100|25000.00", "101|17000.00", "300|5000.00")),
                dynamicTest(
                        "type 2 by date",
                        () -> assertThat(history("SCD2_Date", "T_EMP_SCD2DATE", "SALARY, YEAR(END_DATE) = 9999"))
                                .containsExactly(
                                        "100|24000.00|FALSE",
                                        "100|25000.00|TRUE",
                                        "101|17000.00|TRUE",
                                        "300|5000.00|TRUE")),
                dynamicTest(
                        "type 2 by flag",
                        () -> assertThat(history("SCD2_Flag", "T_EMP_SCD2FLAG", "SALARY, FLAG"))
                                .containsExactly(
                                        "100|24000.00|0", "100|25000.00|1", "101|17000.00|1", "300|5000.00|1")),
                dynamicTest(
                        "type 2 by version",
                        () -> assertThat(history("SCD2_Version", "T_EMP_SCD2VERSION", "SALARY, RECORD_VERSION"))
                                .containsExactly(
                                        "100|24000.00|1", "100|25000.00|2", "101|17000.00|1", "300|5000.00|1")),
                dynamicTest(
                        "type 3 keeps the value before",
                        () -> assertThat(history("SCD3", "T_EMP_SCD3", "SALARY, PRE_SALARY"))
                                .containsExactly("100|25000.00|24000.00", "101|17000.00|null", "300|5000.00|null")));
    }

    /** Loads the employees, gives one a rise, hires another, and loads them twice more with the safe defaults. */
    private List<String> history(String name, String table, String columns) throws Exception {
        Path exports = EXPORTS.resolve("scd-types");
        Target target = (Target) DefinitionFiles.read(List.of(exports))
                .named(Target.class, table)
                .getFirst()
                .definition();
        try (Database database = new Database("Oracle")) {
            database.sql(
                    "CREATE TABLE S_EMP (EMPLOYEE_ID NUMBER(6), FIRST_NAME VARCHAR2(20), LAST_NAME VARCHAR2(25), EMAIL VARCHAR2(25), PHONE_NUMBER VARCHAR2(20),"
                            + " HIRE_DATE DATE, JOB_ID VARCHAR2(10), SALARY NUMBER(8, 2), COMMISSION_PCT NUMBER(2, 2), MANAGER_ID NUMBER(6), DEPARTMENT_ID NUMBER(4))"
                            + " AS SELECT * FROM CSVREAD('" + SHARED.resolve("data/hr/EMPLOYEES.csv") + "')",
                    "UPDATE S_EMP SET PHONE_NUMBER = REPLACE(PHONE_NUMBER, '.', '')",
                    "ALTER TABLE S_EMP ALTER COLUMN PHONE_NUMBER NUMBER(15)",
                    target.columns().stream()
                            .map(column -> column.name() + " " + GeneratedInput.sqlType(column.type())
                                    + (column.key() ? " PRIMARY KEY" : ""))
                            .collect(Collectors.joining(", ", "CREATE TABLE " + table + " (", ")")));
            List<Object> run = List.of(
                    "run",
                    exports,
                    "--workflow",
                    "wf_" + name,
                    "--home",
                    dir.resolve(name),
                    "--connection",
                    "*=" + database.url,
                    "--json");
            assertThat(changed(Call.of(run).exits(0))).isEqualTo(107);
            database.sql(
                    "UPDATE S_EMP SET SALARY = 25000 WHERE EMPLOYEE_ID = 100",
                    "INSERT INTO S_EMP VALUES (300, 'Ada', 'New', 'ANEW', 5551234, DATE '2024-01-01', 'IT_PROG', 5000, NULL, 100, 60)");
            assertThat(changed(Call.of(run).exits(0))).isBetween(2L, 3L);
            assertThat(changed(Call.of(run).exits(0))).isZero();
            return database.sql("SELECT EMPLOYEE_ID, " + columns + " FROM " + table
                    + " WHERE EMPLOYEE_ID IN (100, 101, 300) ORDER BY 1, 2");
        }
    }

    private static long changed(Call run) {
        JsonNode session = run.json().at("/sessions/0");
        return Stream.of("inserted", "updated", "deleted")
                .mapToLong(count -> session.get(count).asLong())
                .sum();
    }

    private void runOnGeneratedRows() throws Exception {
        List<String> failed = new ArrayList<>();
        List<String> idle = new ArrayList<>();
        int all = 0;
        try (Stream<Path> folders = Files.list(EXPORTS)) {
            for (Path folder : folders.sorted().toList()) {
                Conversion conversion = DefinitionFiles.convert(List.of(folder), true);
                Catalog catalog = new Catalog(conversion.definitions());
                for (Filed mapping : catalog.all(Mapping.class)) {
                    if (conversion.notes().stream()
                            .noneMatch(note -> note.place().equals(mapping.label())
                                    && note.message().contains("not valid"))) {
                        Call run = run(catalog, mapping, Files.createDirectory(dir.resolve("m" + all++)));
                        if (run.status() != 0) {
                            failed.add(mapping.definition().name() + ": "
                                    + run.err().strip().replace('\n', ' '));
                        } else if (changed(run) == 0) {
                            idle.add(mapping.definition().name() + ": "
                                    + run.json().at("/sessions/0")
                                    + run.err().strip().replace('\n', ' '));
                        }
                    }
                }
            }
        }
        int ended = all - failed.size();
        String summary = "Of %d mappings, %d ran to the end and %d wrote rows.%nFailed:%n%s%nWrote nothing:%n%s%n"
                .formatted(all, ended, ended - idle.size(), String.join("\n", failed), String.join("\n", idle));
        Files.writeString(Path.of("target/real-mappings.txt"), summary);
        assertThat(ended).as(summary).isPositive().isGreaterThanOrEqualTo((int) Math.ceil(all * 0.85));
        assertThat(ended - idle.size()).as(summary).isGreaterThanOrEqualTo((int) Math.ceil(all * 0.7));
    }

    /** In its session if it has one, but with no command, mail or path of the export. */
    private Call run(Catalog catalog, Filed mapping, Path scratch) throws Exception {
        Problems problems = Problems.of(mapping);
        Graph graph = Graph.of((Mapping) mapping.definition(), catalog.folder(mapping.folder()), problems);
        Session session = catalog.all(Session.class).stream()
                .filter(filed -> filed.folder().equals(mapping.folder()))
                .map(filed -> confined((Session) filed.definition()))
                .filter(each ->
                        each.mapping().equalsIgnoreCase(mapping.definition().name()))
                .findFirst()
                .orElse(Session.defaultFor((Mapping) mapping.definition()));
        Path yaml = Files.writeString(
                scratch.resolve("m.yaml"),
                Stream.concat(
                                Stream.of(mapping, new Filed(mapping.folder(), session, "")),
                                problems.used().stream().distinct())
                        .map(Yaml::write)
                        .collect(Collectors.joining("---\n")));
        try (Database database = new Database(isForSqlServer(mapping) ? "MSSQLServer" : "Oracle")) {
            database.sql("CREATE ALIAS TO_NUMBER FOR '" + OracleFunctions.class.getName() + ".toNumber'");
            return Call.of(
                    "run",
                    yaml,
                    "--session",
                    session.name(),
                    "--as-powercenter",
                    "--json",
                    "--home",
                    scratch.resolve("home"),
                    "--connection",
                    "*=" + database.url,
                    new GeneratedInput(graph, session, scratch).makeIn(database));
        }
    }

    private static Session confined(Session session) {
        Map<String, Binding> bindings = new HashMap<>();
        session.bindings()
                .forEach((step, binding) -> bindings.put(step, without(binding, "file", "fileOptions", "rejectFile")));
        return without(
                Records.with(session, "bindings", bindings), "before", "onSuccess", "onFailure", "parameterFile");
    }

    private static <T> T without(T record, String... components) {
        T rest = record;
        for (String component : components) {
            rest = Records.with(rest, component, null);
        }
        return rest;
    }

    private static boolean isForSqlServer(Filed mapping) throws IOException {
        String export = Files.readString(Path.of(mapping.origin()), StandardCharsets.ISO_8859_1);
        return export.contains("DATABASETYPE =\"Microsoft SQL Server\"")
                && !export.contains("DATABASETYPE =\"Oracle\"");
    }
}
