package dev.penstock.repository.rights;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * What an admin lets the server's runs and designers do beyond the defaults. In commands, URLs, hosts and secrets,
 * {@code *} stands for any text.
 *
 * @param commands command lines
 * @param readPaths absolute folders or files that may be read; those under the home's files folder always may
 * @param writePaths the same, to read and write
 * @param hosts names that HTTP tasks and remote files may call
 * @param jdbcUrls URLs that designers may save although they can run code or open local files
 * @param secrets references such as env:DW_PASSWORD that designers may put in a connection
 */
public record Granted(
        List<String> commands,
        List<String> readPaths,
        List<String> writePaths,
        List<String> hosts,
        List<String> jdbcUrls,
        List<String> secrets) {
    public static final Granted NOTHING = new Granted(List.of(), List.of(), List.of(), List.of(), List.of(), List.of());

    public Granted {
        Stream.concat(readPaths.stream(), writePaths.stream())
                .filter(path -> !Path.of(path).isAbsolute())
                .findFirst()
                .ifPresent(path -> {
                    throw new IllegalArgumentException("the path " + path + " is not absolute");
                });
    }
}
