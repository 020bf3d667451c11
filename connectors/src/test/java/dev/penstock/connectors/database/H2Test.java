package dev.penstock.connectors.database;

class H2Test extends DatabaseContract {
    @Override
    TestDatabase newDatabase() {
        return TestDatabase.h2();
    }
}
