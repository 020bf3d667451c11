package dev.penstock.cli.remote;

import dev.penstock.repository.Home;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** The folder that holds the repository, saved values, history and logs. */
public final class HomeOption {
    @CommandLine.Option(
            names = "--home",
            paramLabel = "DIR",
            description = "Holds saved values, history and logs. Default: PENSTOCK_HOME, or ~/.penstock.")
    @Nullable
    Path given;

    public Path path() {
        return (given != null ? given : Home.defaultDirectory())
                .toAbsolutePath()
                .normalize();
    }
}
