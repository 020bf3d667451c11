package dev.penstock.connectors.database;

import dev.penstock.connectors.dialect.Dialects;
import dev.penstock.connectors.jdbc.DatabaseBrowser;
import java.util.stream.Stream;

/** The contract on the server that PENSTOCK_TEST_URL names, or else on H2's own dialect in its Oracle mode. */
class OwnServerTest extends DatabaseContract {
    private static final String URL = System.getenv()
            .getOrDefault("PENSTOCK_TEST_URL", TestDatabase.h2(";MODE=Oracle").url());

    @Override
    TestDatabase newDatabase() {
        TestDatabase own = new TestDatabase(URL);
        try (DatabaseBrowser browser = new DatabaseBrowser(own.connection("DB"))) {
            Stream.of("E", "S", "T").filter(browser::exists).forEach(table -> own.execute("DROP TABLE " + table));
        }
        return own;
    }

    @Override
    boolean emptyIsNull() {
        return Dialects.of(URL).emptyIsNull();
    }
}
