package dev.penstock.connectors.jdbc;

import dev.penstock.expression.error.Failure;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds JDBC drivers without {@code DriverManager}, which an application server empties and which loads them all. */
public final class Drivers {
    private static final Map<Path, List<Driver>> ADDED = new ConcurrentHashMap<>();

    private Drivers() {}

    /** Takes the drivers in a folder's jars, ahead of those in the box. A folder that is not there has none. */
    public static void addFolder(Path folder) {
        if (Files.isDirectory(folder)) {
            add(folder.toAbsolutePath(), () -> load(folder));
        }
    }

    static void add(Path origin, Supplier<List<Driver>> drivers) {
        ADDED.computeIfAbsent(origin, key -> drivers.get());
    }

    private static List<Driver> load(Path folder) {
        try (Stream<Path> files = Files.list(folder)) {
            URL[] jars = files.filter(file -> file.toString().endsWith(".jar"))
                    .sorted()
                    .map(Drivers::url)
                    .toArray(URL[]::new);
            // With the platform as its parent, the folder can hold another version of a driver that is in the box.
            ClassLoader loader = new URLClassLoader(jars, ClassLoader.getPlatformClassLoader());
            return ServiceLoader.load(Driver.class, loader).stream()
                    .map(ServiceLoader.Provider::get)
                    .toList();
        } catch (IOException | ServiceConfigurationError | LinkageError broken) {
            throw Failure.external("Cannot load the drivers in " + folder, broken);
        }
    }

    private static URL url(Path jar) {
        try {
            return jar.toUri().toURL();
        } catch (MalformedURLException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    static Optional<Driver> added(String url) {
        return ADDED.values().stream()
                .flatMap(List::stream)
                .filter(driver -> accepts(driver, url))
                .findFirst();
    }

    /** @param className spares the time that it takes to start every driver; null to ask them all */
    static Optional<Driver> inTheBox(@Nullable String className, String url) {
        return ServiceLoader.load(Driver.class, Drivers.class.getClassLoader()).stream()
                .filter(provider ->
                        className == null || provider.type().getName().equals(className))
                .map(ServiceLoader.Provider::get)
                .filter(driver -> className != null || accepts(driver, url))
                .findFirst();
    }

    private static boolean accepts(Driver driver, String url) {
        try {
            return driver.acceptsURL(url);
        } catch (SQLException malformed) {
            return false;
        }
    }
}
