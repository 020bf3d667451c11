package dev.penstock.connectors.database;

class MariaDbTest extends DatabaseContract {
    @Override
    TestDatabase newDatabase() {
        return TestDatabase.mariadb();
    }
}
