package dev.penstock.repository.store;

import com.zaxxer.hikari.HikariDataSource;
import dev.penstock.expression.error.Failure;
import dev.penstock.repository.HomeSettings;
import dev.penstock.repository.Setting;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.sql.DataSource;
import org.h2.api.ErrorCode;
import org.h2.jdbcx.JdbcDataSource;
import org.jspecify.annotations.Nullable;

/**
 * The repository's database. Definitions and accounts are JPA entities. What every run writes is plain SQL, so that a
 * command never waits for EclipseLink to start.
 */
public final class Database implements AutoCloseable {
    public static final String EMBEDDED_FILE = "repository.mv.db";
    private static final Duration PATIENCE = Duration.ofMinutes(10);

    private final boolean embedded;
    private final DataSource source;
    private @Nullable EntityManagerFactory entities;
    private volatile long lastUsed;

    public Database(Path home, HomeSettings settings, boolean served) {
        String url = settings.text(Setting.REPOSITORY_URL);
        embedded = url.isEmpty();
        source = !embedded ? external(url, settings) : served ? pooled(embedded(home, -1)) : embedded(home, 1);
        try {
            Schema.bringUpToDate(this, embedded ? "h2" : url.replaceFirst("(?s)jdbc:(\\w+):.*", "$1"));
        } catch (RuntimeException failed) {
            if (source instanceof HikariDataSource pool) {
                pool.close();
            }
            throw failed;
        }
    }

    /** A command lets go of the file after an idle second, so that other commands can share the home. */
    private static DataSource embedded(Path home, int closeDelaySeconds) {
        if (home.toString().contains(";")) {
            throw Failure.user("The path of a home cannot hold a semicolon: " + home);
        }
        JdbcDataSource file = new JdbcDataSource();
        // "retry:" survives an interrupted thread, and WRITE_DELAY=0 keeps each commit through a kill.
        file.setURL("jdbc:h2:retry:" + home.resolve("repository") + ";WRITE_DELAY=0;DB_CLOSE_ON_EXIT=FALSE"
                + ";TRACE_LEVEL_FILE=0;MAX_COMPACT_TIME=20;LOCK_TIMEOUT=30000;DB_CLOSE_DELAY=" + closeDelaySeconds);
        return file;
    }

    private static DataSource pooled(DataSource plain) {
        HikariDataSource pool = new HikariDataSource();
        pool.setDataSource(plain);
        return pool;
    }

    private static DataSource external(String url, HomeSettings settings) {
        if (!url.matches("jdbc:(postgresql|oracle):.*")) {
            throw Failure.user("The setting repository.url must start with jdbc:postgresql: or jdbc:oracle:");
        }
        HikariDataSource pool = new HikariDataSource();
        pool.setJdbcUrl(url);
        pool.setMinimumIdle(1);
        if (!settings.text(Setting.REPOSITORY_USER).isEmpty()) {
            pool.setUsername(settings.text(Setting.REPOSITORY_USER));
            pool.setPassword(settings.text(Setting.REPOSITORY_PASSWORD));
        }
        return pool;
    }

    public boolean embedded() {
        return embedded;
    }

    DataSource source() {
        return source;
    }

    private Connection connect() throws SQLException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (true) {
            try {
                return source.getConnection();
            } catch (SQLException refused) {
                if (!embedded
                        || refused.getErrorCode() != ErrorCode.DATABASE_ALREADY_OPEN_1
                        || System.nanoTime() > deadline) {
                    throw refused;
                }
                pause();
            }
        }
    }

    public static void pause() {
        try {
            Thread.sleep(50);
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new Failure(Failure.Category.STOPPED, "Stopped while waiting for the home", interrupted);
        }
    }

    /** One transaction. An interrupt waits until it is over, since a stopped run must still be recorded. */
    public <T> T call(Function<Sql, T> work) {
        boolean interrupted = Thread.interrupted();
        try (Connection connection = connect()) {
            connection.setAutoCommit(false);
            try {
                T result = work.apply(new Sql(connection));
                connection.commit();
                return result;
            } catch (RuntimeException failed) {
                connection.rollback();
                throw failed;
            }
        } catch (SQLException cause) {
            throw Sql.failure(cause);
        } finally {
            lastUsed = System.nanoTime();
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    public void run(Consumer<Sql> work) {
        call(sql -> {
            work.accept(sql);
            return true;
        });
    }

    /** A transaction that also survives a power cut. These take turns, so each may read and then write. */
    public synchronized <T> T durably(Function<Sql, T> work) {
        T result = call(work);
        if (embedded) {
            run(sql -> sql.update("CHECKPOINT SYNC"));
        }
        return result;
    }

    /** One transaction on the entities. */
    public <T> T entities(Function<EntityManager, T> work) {
        // The open connection keeps the embedded file in this process's hands meanwhile.
        return source instanceof HikariDataSource
                ? factory().callInTransaction(work)
                : call(held -> factory().callInTransaction(work));
    }

    private synchronized EntityManagerFactory factory() {
        if (entities == null) {
            entities = Entities.start(source);
        }
        return entities;
    }

    @Override
    public synchronized void close() {
        if (entities != null) {
            entities.close();
            entities = null;
        }
        boolean pooled = source instanceof HikariDataSource;
        if (embedded
                && (pooled
                        || System.nanoTime() - lastUsed < Duration.ofSeconds(2).toNanos())) {
            // The last connection to end now closes the file.
            run(sql -> sql.update("SET DB_CLOSE_DELAY 0"));
        }
        if (source instanceof HikariDataSource pool) {
            pool.close();
        }
    }
}
