package dev.penstock.service.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.connectors.database.TestDatabase;
import dev.penstock.service.Site;
import dev.penstock.service.history.RowTotals;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Lookups and dimensions on tables that pad, round and cut what they are given. */
@ParameterizedClass
@ValueSource(strings = {"h2", "postgres"})
class LookupsInDatabasesTest {
    private static final String HEADING = "ID,CITY,PAY,SEEN\n";
    private final String kind;
    private TestDatabase database;
    private Site site;

    LookupsInDatabasesTest(String kind) {
        this.kind = kind;
    }

    @BeforeEach
    void open(@TempDir Path folder) {
        database = Site.database(kind);
        site = new Site(folder).connect("db", database).workflow("tasks: [{kind: session, name: s}]");
    }

    private void dimension(String table, String session) {
        database.execute(
                "CREATE TABLE " + table + " (SK BIGINT PRIMARY KEY, ID CHAR(4), CITY CHAR(8), PAY DECIMAL(7,2),"
                        + " SEEN TIMESTAMP(3), SINCE TIMESTAMP(3), UNTIL TIMESTAMP(3), LIVE CHAR(2))");
        site.define("""
                {kind: source, name: src, file: in.csv, columns: [ID string(4), CITY string(8), PAY double, SEEN datetime]}
                ---
                {kind: target, name: DIM, columns: [SK bigint key, ID string(4), CITY string(8), "PAY decimal(7,2)", SEEN datetime(3), SINCE datetime(3), UNTIL datetime(3), LIVE string(2)]}
                ---
                kind: mapping
                name: m
                steps:
                  - {kind: source, name: src}
                  - {kind: dimension, name: scd, target: DIM, keys: [ID], history: [CITY, PAY, SEEN], surrogateKey: SK, validFrom: SINCE, validTo: UNTIL, currentFlag: LIVE}
                  - {kind: target, name: DIM}
                links: [src -> scd, scd -> DIM]
                ---
                {kind: session, name: s, mapping: m, %s}
                """.formatted(session));
        site.write("in.csv", HEADING + "a,Rome,10.005,2024-01-01 10:00:00.123956\nb,Oslo,,\n");
    }

    private List<String> versions(String table) {
        return database.rows(
                "SELECT CONCAT(SK, ' ', TRIM(ID), ' ', TRIM(CITY), ' ', TRIM(LIVE)) FROM " + table + " ORDER BY SK");
    }

    @Test
    void aDimensionLoadedTwiceDoesNotChange() {
        dimension("DIM", "");
        assertThat(Stream.generate(site::load).limit(2).map(RowTotals::inserted))
                .containsExactly(2L, 0L);
        site.write("in.csv", HEADING + "b,Bern,,\nb,Pisa,,\nc,Lima,,\n").load();
        assertThat(versions("DIM"))
                .containsExactly("1 a Rome Y", "2 b Oslo N", "3 b Bern N", "4 b Pisa Y", "5 c Lima Y");
    }

    @Test
    void aDimensionReadsTheTableThatItsTargetStepIsBoundTo() {
        dimension("OTHER", "bindings: {DIM: {table: OTHER}}");
        assertThat(Stream.generate(site::load).limit(2).map(RowTotals::inserted))
                .containsExactly(2L, 0L);
    }

    @Test
    void aTruncatedDimensionIsLoadedWhole() {
        dimension("DIM", "bindings: {DIM: {load: {truncate: true}}}");
        site.load();
        site.load();
        assertThat(versions("DIM")).containsExactly("1 a Rome Y", "2 b Oslo Y");
    }

    @ParameterizedTest
    @ValueSource(strings = {"uncached: false", "uncached: true", "query: 'SELECT CODE, N FROM CODES'"})
    void aLookupSeesEarlierGroupsOfTheLoadOrderAndNotItsOwn(String setting) {
        database.execute("CREATE TABLE CODES (CODE CHAR(5), N INT)", "INSERT INTO CODES VALUES ('old', 1), (NULL, 7)");
        site.define("""
                {kind: source, name: first, file: first.csv, columns: [CODE string(5), N integer]}
                ---
                {kind: source, name: second, file: second.csv, columns: [CODE string(5)]}
                ---
                {kind: target, name: CODES, columns: [CODE string(5), N integer]}
                ---
                kind: mapping
                name: m
                steps:
                  - {kind: source, name: second}
                  - {kind: lookup, name: known, target: CODES, condition: CODE = CODE, %s}
                  - {kind: expression, name: more, ports: [CODE string(5), in N integer, "M integer = COALESCE(N, 0) + 100"]}
                  - {kind: target, name: again, target: CODES}
                  - {kind: source, name: first}
                  - {kind: target, name: CODES}
                links: [first -> CODES, second -> known, known -> more, more.CODE -> again.CODE, more.M -> again.N]
                loadOrder: [CODES, again]
                ---
                {kind: session, name: s, mapping: m}
                """.formatted(setting));
        site.write("first.csv", "CODE,N\nnew,2\n")
                .write("second.csv", "CODE\nold\nnew\nOLD\nOLD\n\n")
                .load();
        assertThat(database.rows("SELECT N FROM CODES WHERE N >= 100 ORDER BY N"))
                .containsExactly("100", "100", "101", "102", "107");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "SELECT K, V FROM L ORDER BY K, ABS(V) DESC -- (newest first) | 9",
                "SELECT K, V FROM (SELECT K, V FROM L ORDER BY V DESC) X | 2",
                "SELECT K, V FROM L -- order by nothing | 2"
            })
    void theFirstMatchGoesByTheOrderOfTheWholeQuery(String query, String first) {
        database.execute(
                "CREATE TABLE L (K INT, V INT)",
                "INSERT INTO L VALUES (1, 5), (1, 9), (1, 2)",
                "CREATE TABLE T (ID INT, QTY INT)");
        site.copying("").define("""
                kind: mapping
                name: m
                steps:
                  - {kind: source, name: src}
                  - {kind: lookup, name: lkp, query: "%s", columns: [K integer, V integer], condition: K = ID, onMultiple: first}
                  - {kind: target, name: T}
                links: [src -> lkp, lkp.ID -> T.ID, lkp.V -> T.QTY]
                """.formatted(query));
        site.write("in.csv", "ID,QTY\n1,0\n").load();
        assertThat(database.rows("SELECT QTY FROM T")).containsExactly(first);
    }

    @ParameterizedTest
    @ValueSource(strings = {"filter: V > 2", "query: 'SELECT K AS A, V AS B FROM ELSEWHERE WHERE V = 5'"})
    void aLookupReadsThroughAQualifier(String setting) {
        database.execute(
                "CREATE TABLE ELSEWHERE (K INT, V INT)",
                "INSERT INTO ELSEWHERE VALUES (1, 5), (1, 2)",
                "CREATE TABLE T (ID INT, QTY INT)");
        site.copying("bindings: {L: {table: ELSEWHERE}}").define("""
                {kind: source, name: L, columns: [K integer, V integer]}
                ---
                kind: mapping
                name: m
                steps:
                  - {kind: source, name: src}
                  - {kind: source, name: L}
                  - {kind: sourceQualifier, name: sq, %s}
                  - {kind: lookup, name: lkp, qualifier: sq, columns: [V integer, K integer], condition: K = ID}
                  - {kind: target, name: T}
                links: [L -> sq, src -> lkp, lkp.ID -> T.ID, lkp.V -> T.QTY]
                """.formatted(setting));
        site.write("in.csv", "ID,QTY\n1,0\n").load();
        assertThat(database.rows("SELECT QTY FROM T")).containsExactly("5");
    }
}
