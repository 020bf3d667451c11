package dev.penstock.model.workflow;

import com.fasterxml.jackson.annotation.JsonTypeName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sets variables, in order. */
@JsonTypeName("assignment")
public record AssignmentTask(
        String name,
        @Nullable String description,
        List<Assignment> assignments,
        @Nullable TaskOptions options) implements Task {
    public AssignmentTask {
        assignments = List.copyOf(assignments);
    }

    @Override
    public void validate(TaskCheck check) {
        for (Assignment assignment : assignments) {
            WorkflowVariable variable = check.variable(assignment.variable());
            if (variable != null) {
                check.problems()
                        .port(variable.name())
                        .catching(() -> check.checker().check(assignment.expression(), variable.type()));
            }
        }
    }
}
