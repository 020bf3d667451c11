package dev.penstock.server.runs;

import dev.penstock.monitor.run.Run;
import dev.penstock.repository.rights.Right;
import dev.penstock.server.Backend;
import dev.penstock.server.security.Caller;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Holds the caller to their rights on the folders of runs. */
@RequestScoped
public class Runs {
    @Inject
    Backend backend;

    @Inject
    Caller caller;

    public Run require(Right right, long id) {
        Run run = backend.monitor.history().run(id);
        caller.require(right, run.folder());
        return run;
    }

    /** The one asked for, or all that they may read; null if that is every folder. */
    public @Nullable List<String> folders(@Nullable String asked) {
        if (asked == null) {
            return caller.readableFolders();
        }
        caller.require(Right.READ, asked);
        return List.of(asked);
    }
}
