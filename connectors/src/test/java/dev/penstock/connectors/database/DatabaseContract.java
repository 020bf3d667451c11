package dev.penstock.connectors.database;

import static dev.penstock.connectors.database.DatabaseRun.table;
import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.connectors.jdbc.Database;
import dev.penstock.connectors.jdbc.Ddl;
import dev.penstock.engine.flow.Count;
import dev.penstock.model.Column;
import java.sql.SQLException;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What every database must do alike. Tables are made from definitions, so that the tests need no vendor's types. */
abstract class DatabaseContract {
    TestDatabase database;

    abstract TestDatabase newDatabase();

    @BeforeEach
    void start() {
        database = newDatabase();
    }

    void create(String table, String columns) {
        try (Database own = new Database(database.connection("DB"))) {
            Ddl.createIfMissing(
                    own,
                    table,
                    Stream.of(columns.split("; ")).map(Column::parse).toList());
        }
    }

    /** Each row is its values in SQL. */
    void insert(String table, String... rows) {
        insert(table, Stream.of(rows));
    }

    void insert(String table, Stream<String> rows) {
        try (java.sql.Connection connection = database.connect();
                java.sql.Statement statement = connection.createStatement()) {
            connection.setAutoCommit(false);
            for (String row : rows.toList()) {
                statement.addBatch("INSERT INTO " + table + " VALUES (" + row + ")");
            }
            statement.executeBatch();
            connection.commit();
        } catch (SQLException refused) {
            throw new IllegalStateException(refused);
        }
    }

    static Stream<String> numbered(int count, IntFunction<String> row) {
        return IntStream.rangeClosed(1, count).mapToObj(row);
    }

    /** Applies the changes in S, in the order of N, to T. */
    DatabaseRun changes() {
        return new DatabaseRun(
                database,
                """
                steps:
                  - {kind: source, name: S}
                  - {kind: sourceQualifier, name: Q, sortedPorts: 1}
                  - {kind: updateStrategy, name: U, strategy: OP}
                  - {kind: target, name: T}
                links: [S -> Q, Q -> U, U -> T]
                """ + table("source", "S", "N integer; OP integer; ID integer; V string(20)")
                        + table("target", "T", "ID integer key; V string(20)"));
    }

    @Test
    void createsTheTargetAndCopiesEveryRow() {
        create("S", "ID integer; NAME string(10); AMOUNT decimal(12,2); DAY_ date");
        insert("S", numbered(100, n -> n + ", 'n" + n + "', " + n + ".25, NULL"));
        DatabaseRun run = DatabaseRun.copy(database, "ID integer key; NAME string(10); AMOUNT decimal(12,2); DAY_ date")
                .createTargets()
                .run();
        assertThat(database.rows("SELECT * FROM T ORDER BY ID"))
                .hasSize(100)
                .isEqualTo(database.rows("SELECT * FROM S ORDER BY ID"));
        assertThat(run.count("T", Count.INSERTED)).isEqualTo(100);
    }

    @Test
    void seededChangesGiveWhatApplyingThemOneByOneWould() {
        create("S", "N integer; OP integer; ID integer; V string(20)");
        create("T", "ID integer key; V string(20)");
        Random random = new Random(7);
        Map<Integer, String> expected = new TreeMap<>();
        IntStream.rangeClosed(1, 800).forEach(id -> expected.put(id, "old"));
        insert("T", numbered(800, id -> id + ", 'old'"));
        long[] counts = new long[3];
        insert("S", numbered(3000, n -> {
            int id = n % 50 == 0 ? 1 : random.nextInt(1, 1500);
            int op = !expected.containsKey(id) ? 0 : random.nextInt(1, 3);
            expected.compute(id, (key, old) -> op == 2 ? null : "v" + n);
            counts[op]++;
            return n + ", " + op + ", " + id + ", 'v" + n + "'";
        }));
        DatabaseRun run = changes().run();
        assertThat(database.rows("SELECT * FROM T ORDER BY ID"))
                .isEqualTo(expected.entrySet().stream()
                        .map(row -> row.getKey() + " | " + row.getValue())
                        .toList());
        assertThat(Stream.of(Count.INSERTED, Count.UPDATED, Count.DELETED)
                        .mapToLong(count -> run.count("T", count))
                        .toArray())
                .isEqualTo(counts);
    }
}
