package dev.penstock.connectors.database;

class PostgresTest extends DatabaseContract {
    @Override
    TestDatabase newDatabase() {
        return TestDatabase.postgres();
    }
}
