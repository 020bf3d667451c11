package dev.penstock.model.workflow;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.penstock.model.Worklet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Runs a worklet: the one named, or else the one with the task's name.
 *
 * @param before each sets a variable of the worklet from the parent's values
 * @param after each sets a variable of the parent from the worklet's values
 */
@JsonTypeName("worklet")
public record WorkletTask(
        String name,
        @Nullable String description,
        @Nullable String worklet,
        List<Assignment> before,
        List<Assignment> after,
        @Nullable TaskOptions options)
        implements Task {
    public WorkletTask {
        before = List.copyOf(before);
        after = List.copyOf(after);
    }

    public String workletName() {
        return Objects.requireNonNullElse(worklet, name);
    }

    @Override
    public void validate(TaskCheck check) {
        check.folder().find(Worklet.class, workletName(), check.problems());
        before.forEach(
                assignment -> check.problems().catching(() -> check.checker().check(assignment.expression())));
        after.forEach(assignment -> check.variable(assignment.variable()));
    }
}
