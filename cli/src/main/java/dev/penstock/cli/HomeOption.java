package dev.penstock.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** The folder that holds the repository, saved values, history and logs. */
final class HomeOption {
    @CommandLine.Option(
            names = "--home",
            paramLabel = "DIR",
            description = "Holds saved values, history and logs. Default: PENSTOCK_HOME, or ~/.penstock.")
    @Nullable
    Path given;

    Path path() {
        String set = System.getenv("PENSTOCK_HOME");
        return (given != null
                        ? given
                        : set != null && !set.isEmpty()
                                ? Path.of(set)
                                : Path.of(System.getProperty("user.home"), ".penstock"))
                .toAbsolutePath()
                .normalize();
    }
}
