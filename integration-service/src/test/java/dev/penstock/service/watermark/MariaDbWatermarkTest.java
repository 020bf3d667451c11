package dev.penstock.service.watermark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.connectors.database.TestDatabase;
import dev.penstock.service.Site;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MariaDbWatermarkTest {
    @Test
    void aCommitFarBehindTheWindowIsStillLoaded(@TempDir Path folder) throws SQLException {
        TestDatabase database = TestDatabase.mariadb()
                .execute("CREATE TABLE S (ID INT PRIMARY KEY, QTY INT)", "CREATE TABLE T (ID INT, QTY INT)");
        Site site = new Site(folder)
                .connect("db", database)
                .copying("bindings: {src: {watermark: {column: ID, key: [ID]}}}")
                .define("{kind: source, name: src, table: S, columns: [ID integer, QTY integer]}");
        try (Connection slow = database.connect()) {
            slow.setAutoCommit(false);
            slow.createStatement().execute("INSERT INTO S VALUES (1, 0)");
            database.execute("INSERT INTO S VALUES (50000, 0)");
            site.load();
            slow.commit();
        }
        site.load();
        site.load();
        assertThat(database.rows("SELECT ID FROM T ORDER BY ID")).containsExactly("1", "50000");
    }
}
