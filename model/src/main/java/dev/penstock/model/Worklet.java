package dev.penstock.model;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.penstock.model.catalog.Folder;
import dev.penstock.model.catalog.Problems;
import dev.penstock.model.workflow.Task;
import dev.penstock.model.workflow.TaskGraph;
import dev.penstock.model.workflow.TaskLink;
import dev.penstock.model.workflow.WorkflowVariable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tasks that workflows run as one task. Its variables are its own. */
@JsonTypeName("worklet")
public record Worklet(
        String name,
        @Nullable String description,
        List<WorkflowVariable> variables,
        List<Task> tasks,
        List<TaskLink> links,
        Map<String, Position> layout)
        implements Definition, TaskGraph {
    public Worklet {
        variables = List.copyOf(variables);
        tasks = List.copyOf(tasks);
        links = List.copyOf(links);
        layout = Names.copyOf(layout);
    }

    @Override
    public void validate(Folder folder, Problems problems) {
        validateTasks(folder, problems);
    }
}
