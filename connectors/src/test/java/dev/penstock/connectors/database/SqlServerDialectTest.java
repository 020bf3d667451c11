package dev.penstock.connectors.database;

import dev.penstock.connectors.jdbc.StandInDriver;

/** SQL Server's dialect on H2's MSSQLServer mode. */
class SqlServerDialectTest extends H2Test {
    @Override
    TestDatabase newDatabase() {
        return new TestDatabase(StandInDriver.url("sqlserver", "MSSQLServer"));
    }

    @Override
    boolean hasOwnErrorCodes() {
        return false;
    }
}
