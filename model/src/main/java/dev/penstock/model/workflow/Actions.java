package dev.penstock.model.workflow;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What happens before or after a session or worklet.
 *
 * @param commands for the shell, in order
 * @param ignoreErrors go on when a command fails
 * @param assignments before: the inner variable takes a value of the workflow; after: the other way round
 */
public record Actions(
        List<String> commands,
        boolean ignoreErrors,
        List<Assignment> assignments,
        @Nullable Mail email) {
    public static final Actions NONE = new Actions(List.of(), false, List.of(), null);

    public Actions {
        commands = List.copyOf(commands);
        assignments = List.copyOf(assignments);
    }
}
