package dev.penstock.cli;

import dev.penstock.repository.Home;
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
        return (given != null ? given : Home.defaultDirectory())
                .toAbsolutePath()
                .normalize();
    }
}
