package dev.penstock.service.run;

import dev.penstock.expression.check.Term;
import dev.penstock.powercenter.parameters.ParameterFile;
import dev.penstock.powercenter.parameters.PathMap;
import dev.penstock.service.state.ServiceHome;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What all the tasks of one run share.
 *
 * @param key {@code FOLDER/WORKFLOW[@INSTANCE]}, under which its state is kept
 * @param owner of the saved values of its one session, when it replays the rejects of another
 * @param first the run that this one recovers, or else itself
 * @param parameterFile the caller's or the workflow's; null if sessions read their own
 * @param memoryBytes each session's budget
 */
public record RunContext(
        ServiceHome home,
        ServiceSettings settings,
        Slots slots,
        RunOptions options,
        Starter caller,
        Connections connections,
        String folder,
        String workflow,
        String key,
        @Nullable String owner,
        First first,
        @Nullable ParameterFile parameterFile,
        long memoryBytes) {
    /**
     * What a run and its recoveries have in common.
     *
     * @param token tells it from the runs of every other home
     */
    public record First(
            long id,
            Instant started,
            String token,
            @Nullable Instant scheduled) {}

    /** The built-in variables of its workflow. */
    public Map<String, Term.Constant> builtIns() {
        return Map.of(
                "WORKFLOWSTARTTIME", Values.time(first.started()),
                "$PMScheduledTime", Values.time(Objects.requireNonNullElse(first.scheduled(), first.started())),
                "$PMFolderName", Term.Constant.of(folder),
                "$PMWorkflowName", Term.Constant.of(workflow),
                "$PMWorkflowRunId", Term.Constant.of(Long.toString(first.id())),
                "$PMWorkflowRunInstanceName", Term.Constant.of(Objects.requireNonNullElse(options.instance(), "")));
    }

    public PathMap pathMap() {
        String written = options.pathMap() != null ? options.pathMap() : settings.pathMap();
        return written == null ? PathMap.NONE : PathMap.parse(written);
    }
}
