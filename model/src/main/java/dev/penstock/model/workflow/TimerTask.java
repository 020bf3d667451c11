package dev.penstock.model.workflow;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.penstock.expression.Type;
import org.jspecify.annotations.Nullable;

/**
 * Waits.
 *
 * @param after a period, counted from the start of what {@code from} names
 * @param until an expression that gives a date and time
 */
@JsonTypeName("timer")
public record TimerTask(
        String name,
        @Nullable String description,
        @Nullable String after,
        From from,
        @Nullable String until,
        @Nullable TaskOptions options)
        implements Task {
    /** Whose start a period is counted from. */
    public enum From {
        TASK,
        PARENT,
        WORKFLOW
    }

    @Override
    public void validate(TaskCheck check) {
        check.exactlyOne("after and until", after, until);
        Periods.validate(after, check.problems());
        if (until != null) {
            check.problems().catching(() -> check.checker().check(until, Type.DATETIME));
        }
    }
}
