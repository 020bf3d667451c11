package dev.penstock.cli.operate;

import dev.penstock.repository.Home;
import dev.penstock.repository.backup.Backup;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** Fills a new home from a backup. */
@CommandLine.Command(name = "restore", description = "Fill a new home from a backup.")
@SuppressWarnings("NullAway.Init")
public final class RestoreCommand implements Runnable {
    @CommandLine.Spec
    CommandLine.Model.CommandSpec spec;

    @CommandLine.Parameters(paramLabel = "FILE")
    Path file;

    @CommandLine.Option(names = "--home", paramLabel = "DIR", description = "Default: PENSTOCK_HOME, or ~/.penstock.")
    Path home = Home.defaultDirectory();

    @CommandLine.Option(names = "--key", paramLabel = "FILE", description = "The old home's secret.key.")
    @Nullable
    Path key;

    @Override
    public void run() {
        Backup.restore(file, home, key);
        spec.commandLine().getOut().println("Restored " + file + " into " + home);
    }
}
