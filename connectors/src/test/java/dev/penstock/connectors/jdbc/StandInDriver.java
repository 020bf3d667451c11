package dev.penstock.connectors.jdbc;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicInteger;

/** Lets the Oracle and SQL Server dialects run on H2's modes, by leaving out or respelling what those modes lack. */
public final class StandInDriver extends org.h2.Driver {
    private static final String PREFIX = "^jdbc:(oracle|sqlserver):h2:";
    private static final AtomicInteger COUNT = new AtomicInteger();

    static {
        StandInDriver driver = new StandInDriver();
        Drivers.add(Path.of("stand-in"), () -> List.of(driver));
    }

    /** Makes another driver known, as if its jar were in the home. */
    public static void add(java.sql.Driver driver) {
        Drivers.add(Path.of(driver.getClass().getName()), () -> List.of(driver));
    }

    public static String url(String product, String mode) {
        return "jdbc:" + product + ":h2:mem:standIn" + COUNT.incrementAndGet() + ";DB_CLOSE_DELAY=-1;MODE=" + mode;
    }

    /** The same database without the stand-in. */
    public static String plain(String url) {
        return url.replaceFirst(PREFIX, "jdbc:h2:");
    }

    @Override
    public boolean acceptsURL(String url) {
        return !plain(url).equals(url);
    }

    @Override
    public Connection connect(String url, Properties ignored) throws SQLException {
        return translating(Connection.class, super.connect(plain(url), new Properties()));
    }

    private static <T> T translating(Class<T> type, T real) {
        return type.cast(Proxy.newProxyInstance(
                StandInDriver.class.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    if (arguments != null && arguments[0] instanceof String sql) {
                        arguments[0] = translate(sql);
                    }
                    if (method.getName().equals("setObject") && arguments.length == 3) {
                        // Oracle's own type for CHAR.
                        arguments[2] = Types.CHAR;
                    }
                    try {
                        Object result = method.invoke(real, arguments);
                        return switch (method.getName()) {
                            case "createStatement" -> translating(Statement.class, (Statement) result);
                            case "prepareStatement" -> translating(PreparedStatement.class, (PreparedStatement) result);
                            default -> result;
                        };
                    } catch (InvocationTargetException thrown) {
                        throw thrown.getCause();
                    }
                }));
    }

    private static String translate(String sql) {
        return sql.replaceFirst("^(ALTER SESSION|SET NOCOUNT|LOCK TABLE).*", "SET TIME ZONE 'UTC'")
                .replaceFirst("^TRUNCATE TABLE", "DELETE FROM")
                .replace(" COLLATE Latin1_General_BIN2", "")
                .replaceAll("DATETIMEOFFSET(\\(\\d\\))", "TIMESTAMP$1 WITH TIME ZONE");
    }
}
