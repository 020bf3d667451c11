package dev.penstock.repository;

import dev.penstock.expression.error.Failure;
import dev.penstock.repository.definition.Definitions;
import dev.penstock.repository.secret.Secrets;
import dev.penstock.repository.state.SavedValueStore;
import dev.penstock.repository.state.StateStore;
import dev.penstock.repository.store.Database;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;
import java.util.UUID;

/** The folder that holds a repository, its key, its settings and what runs leave. For any thread. */
public final class Home implements AutoCloseable {
    private final Path directory;
    private final HomeLocks locks;
    private final HomeSettings settings;
    private final Secrets secrets;
    private final Database database;
    private final Definitions definitions;
    private final StateStore state;

    private Home(Path given, boolean served) {
        directory = given.toAbsolutePath().normalize();
        create(directory);
        locks = new HomeLocks(directory);
        try {
            locks.enter(served);
            settings = HomeSettings.read(directory);
            secrets = new Secrets(directory.resolve(settings.text(Setting.KEY_FILE)));
            database = new Database(directory, settings, served);
        } catch (RuntimeException failed) {
            locks.close();
            throw failed;
        }
        definitions = new Definitions(database, secrets);
        state = new StateStore(database);
    }

    /** For a command. Several commands may have one home open at once, but not while a server holds it. */
    public static Home open(Path directory) {
        return new Home(directory, false);
    }

    /** For a server, which has the home to itself. */
    public static Home hold(Path directory) {
        return new Home(directory, true);
    }

    public static Path defaultDirectory() {
        String named = System.getenv("PENSTOCK_HOME");
        return named == null || named.isEmpty()
                ? Path.of(System.getProperty("user.home"), ".penstock")
                : Path.of(named);
    }

    /** Only the owner may look inside: logs and rejected rows hold data. */
    private static void create(Path directory) {
        try {
            if (!Files.isDirectory(directory)) {
                Files.createDirectories(directory);
                if (FileSystems.getDefault().supportedFileAttributeViews().contains("posix")) {
                    Files.setPosixFilePermissions(directory, PosixFilePermissions.fromString("rwx------"));
                }
            }
        } catch (IOException cause) {
            throw Failure.user("Cannot make the home " + directory + ": " + cause);
        }
    }

    public Path directory() {
        return directory;
    }

    /** Tells this home from others that load the same database. A restored backup keeps it. */
    public synchronized String id() {
        return state.get("home/id", String.class).orElseGet(() -> {
            String id = UUID.randomUUID().toString();
            state.put("home/id", id);
            return id;
        });
    }

    /** For what does not fit in memory. */
    public Path spill() {
        return folder(settings.text(Setting.SPILL_FOLDER));
    }

    /** For rows that a recovery may still need. */
    public Path staging() {
        return folder("staging");
    }

    /** Where a server's relative file paths start. */
    public Path files() {
        return folder("files");
    }

    private Path folder(String name) {
        try {
            return Files.createDirectories(directory.resolve(name));
        } catch (IOException cause) {
            throw Failure.external("Cannot make the folder " + directory.resolve(name), cause);
        }
    }

    /** Empty if this or another process holds the name. The end of a process frees its locks. */
    public Optional<HomeLocks.Held> tryLock(String name) {
        return locks.tryLock(name);
    }

    public HomeSettings settings() {
        return settings;
    }

    public Secrets secrets() {
        return secrets;
    }

    public Database database() {
        return database;
    }

    public Definitions definitions() {
        return definitions;
    }

    public SavedValueStore savedValues() {
        return new SavedValueStore(database);
    }

    public StateStore state() {
        return state;
    }

    @Override
    public void close() {
        try {
            database.close();
        } finally {
            locks.close();
        }
    }
}
