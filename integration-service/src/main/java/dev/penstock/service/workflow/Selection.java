package dev.penstock.service.workflow;

import dev.penstock.expression.error.Failure;
import dev.penstock.expression.error.Suggestion;
import dev.penstock.model.Names;
import dev.penstock.model.Workflow;
import dev.penstock.model.workflow.Task;
import dev.penstock.model.workflow.TaskGraph;
import dev.penstock.model.workflow.WorkletTask;
import dev.penstock.service.run.RunOptions;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Which tasks of a workflow or worklet a run is for.
 *
 * @param path of the task to start at; empty for Start
 * @param alone no task follows it
 */
record Selection(List<String> path, boolean alone) {
    static final Selection ALL = new Selection(List.of(), false);

    /** Worklets and their tasks are separated by a slash or, as in pmcmd, a point. */
    static Selection of(RunOptions options, TaskGraph graph) {
        String named = options.task() != null ? options.task() : options.from();
        if (named == null) {
            return ALL;
        }
        boolean whole = graph.tasks().stream().anyMatch(task -> task.name().equalsIgnoreCase(named));
        return new Selection(whole ? List.of(named) : List.of(named.split("[/.]", -1)), options.task() != null);
    }

    /** Null for Start. */
    @Nullable
    Task first(TaskGraph graph) {
        if (path.isEmpty() || path.equals(List.of(Workflow.START))) {
            return null;
        }
        Map<String, Task> tasks = Names.index(graph.tasks(), Task::name);
        Task task = tasks.get(path.getFirst());
        if (task == null || (path.size() > 1 && !(task instanceof WorkletTask))) {
            throw Failure.user(graph.name() + " has no task " + String.join("/", path)
                    + Suggestion.among(path.getFirst(), tasks.keySet()));
        }
        return task;
    }

    Selection inside(Task worklet) {
        return !path.isEmpty() && path.getFirst().equalsIgnoreCase(worklet.name())
                ? new Selection(path.subList(1, path.size()), alone)
                : ALL;
    }
}
