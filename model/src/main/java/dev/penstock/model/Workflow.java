package dev.penstock.model;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.penstock.expression.error.Suggestion;
import dev.penstock.model.catalog.Folder;
import dev.penstock.model.catalog.Problems;
import dev.penstock.model.workflow.Task;
import dev.penstock.model.workflow.TaskLink;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tasks, and the links that order them. The task named Start is always there. */
@JsonTypeName("workflow")
public record Workflow(
        String name, @Nullable String description, List<Task> tasks, List<TaskLink> links, Map<String, Position> layout)
        implements Definition {
    public static final String START = "Start";

    public Workflow {
        tasks = List.copyOf(tasks);
        links = List.copyOf(links);
        layout = Names.copyOf(layout);
    }

    @Override
    public void validate(Folder folder, Problems problems) {
        Names.repeated(tasks, Task::name).forEach(task -> problems.step(task).error("two tasks have this name"));
        tasks.forEach(task -> task.validate(folder, problems.step(task.name())));
        Set<String> names = Names.index(tasks, Task::name).keySet();
        links.stream()
                .flatMap(link -> Stream.of(link.from(), link.to()))
                .filter(end -> !end.equalsIgnoreCase(START) && !names.contains(end))
                .forEach(end -> problems.error("a link names no task " + end + Suggestion.among(end, names)));
    }
}
