package dev.penstock.connectors.database;

import dev.penstock.connectors.jdbc.StandInDriver;

/** Oracle's dialect on H2's Oracle mode. */
class OracleDialectTest extends H2Test {
    @Override
    TestDatabase newDatabase() {
        return new TestDatabase(StandInDriver.url("oracle", "Oracle"));
    }

    @Override
    boolean emptyIsNull() {
        return true;
    }

    @Override
    boolean hasOwnErrorCodes() {
        return false;
    }
}
