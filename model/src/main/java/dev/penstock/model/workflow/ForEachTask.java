package dev.penstock.model.workflow;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.penstock.model.Session;
import dev.penstock.model.Worklet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs a session or a worklet once for each file, in name order, or for each row of a query. It ends at the first failure.
 *
 * @param files a path, whose last part may hold {@code *} and {@code ?}
 * @param into the parameters that take the file's path, or the row's columns
 */
@JsonTypeName("forEach")
public record ForEachTask(
        String name,
        @Nullable String description,
        @Nullable String files,
        @Nullable String connection,
        @Nullable String query,
        List<String> into,
        @Nullable String session,
        @Nullable String worklet,
        @Nullable TaskOptions options)
        implements Task {
    public ForEachTask {
        into = List.copyOf(into);
    }

    @Override
    public void validate(TaskCheck check) {
        check.exactlyOne("files and query", files, query);
        check.exactlyOne("session and worklet", session, worklet);
        if (query != null && connection == null) {
            check.problems().error("a query needs a connection");
        }
        if (into.isEmpty() || (files != null && into.size() > 1)) {
            check.problems()
                    .error("into must name "
                            + (files != null ? "one parameter, for the file" : "a parameter for each column"));
        }
        if (session != null) {
            check.folder().find(Session.class, session, check.problems());
        }
        if (worklet != null) {
            check.folder().find(Worklet.class, worklet, check.problems());
        }
    }
}
