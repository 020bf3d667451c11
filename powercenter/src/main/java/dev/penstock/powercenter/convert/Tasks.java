package dev.penstock.powercenter.convert;

import dev.penstock.model.workflow.Assignment;
import dev.penstock.model.workflow.AssignmentTask;
import dev.penstock.model.workflow.CommandTask;
import dev.penstock.model.workflow.ControlTask;
import dev.penstock.model.workflow.DecisionTask;
import dev.penstock.model.workflow.EmailTask;
import dev.penstock.model.workflow.EventRaiseTask;
import dev.penstock.model.workflow.EventWaitTask;
import dev.penstock.model.workflow.Mail;
import dev.penstock.model.workflow.Task;
import dev.penstock.model.workflow.TaskOptions;
import dev.penstock.model.workflow.TimerTask;
import dev.penstock.model.workflow.UnsupportedTask;
import dev.penstock.powercenter.xml.AttributeXml;
import dev.penstock.powercenter.xml.TaskXml;
import dev.penstock.powercenter.xml.WorkflowXml;
import java.time.DateTimeException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Converts the tasks that are neither sessions nor worklets. */
final class Tasks {
    private static final Map<String, ControlTask.Action> CONTROLS = Map.of(
            "Fail me", ControlTask.Action.FAIL_ME,
            "Fail parent", ControlTask.Action.FAIL_PARENT,
            "Stop parent", ControlTask.Action.STOP_PARENT,
            "Abort parent", ControlTask.Action.ABORT_PARENT,
            "Fail top-level workflow", ControlTask.Action.FAIL_WORKFLOW,
            "Stop top-level workflow", ControlTask.Action.STOP_WORKFLOW,
            "Abort top-level workflow", ControlTask.Action.ABORT_WORKFLOW);

    private Tasks() {}

    /** @param expressions rewrites what an expression says of other tasks */
    static Task of(
            TaskXml task,
            WorkflowXml.TaskInstance use,
            @Nullable TaskOptions options,
            UnaryOperator<String> expressions,
            Findings findings) {
        Attributes settings = new Attributes(task.attributes, findings).overriddenBy(use.attributes);
        String name = use.name;
        String about = Values.code(use.description.isBlank() ? task.description : use.description);
        List<AttributeXml> pairs = use.pairs.isEmpty() ? task.pairs : use.pairs;
        Task converted = switch (Values.lower(task.type).replace('-', ' ')) {
            case "command" -> new CommandTask(name, about, commands(pairs), !stopsAtFailure(settings), options);
            case "email" -> {
                Mail mail = mail(settings);
                yield new EmailTask(name, about, mail.to(), mail.subject(), mail.text(), options);
            }
            case "decision" ->
                new DecisionTask(name, about, Values.code(expressions.apply(settings.raw("Decision Name"))), options);
            case "assignment" -> {
                settings.expect("Assignment Condition");
                yield new AssignmentTask(name, about, assignments(pairs, expressions), options);
            }
            case "control" ->
                new ControlTask(
                        name, about, settings.choice("Control Option", ControlTask.Action.FAIL_ME, CONTROLS), options);
            case "timer" -> timer(name, about, task, settings, options);
            case "event raise" -> new EventRaiseTask(name, about, settings.raw("User Defined Event"), options);
            case "event wait" -> {
                String file = settings.text("File Watch Name");
                String event = settings.text("User Defined Event");
                yield new EventWaitTask(
                        name,
                        about,
                        file == null ? event : null,
                        file,
                        settings.flag("Delete Filewatch File"),
                        settings.flag("Enable Past Events"),
                        options);
            }
            default -> {
                findings.refuse("tasks of the type " + task.type + " are not supported");
                yield new UnsupportedTask(name, about, "", options);
            }
        };
        settings.reportUnread();
        String refusal = findings.refusal();
        return refusal == null ? converted : new UnsupportedTask(name, about, refusal, options);
    }

    static boolean stopsAtFailure(Attributes settings) {
        boolean olderName = settings.flag("Run If Previous Completed");
        return settings.flag("Fail task if any command fails", olderName);
    }

    static List<String> commands(List<AttributeXml> pairs) {
        return Values.inOrder(pairs, pair -> pair.order).stream()
                .map(pair -> Values.command(pair.value))
                .filter(Objects::nonNull)
                .toList();
    }

    static List<Assignment> assignments(List<AttributeXml> pairs, UnaryOperator<String> expressions) {
        return Values.inOrder(pairs, pair -> pair.order).stream()
                .map(pair -> new Assignment(
                        pair.name.strip(),
                        Objects.requireNonNullElse(
                                Values.code(expressions.apply(pair.value).strip()), "NULL")))
                .toList();
    }

    static Mail mail(Attributes settings) {
        return new Mail(
                settings.raw("Email User Name").strip(), settings.text("Email Subject"), settings.code("Email Text"));
    }

    private static Task timer(
            String name, @Nullable String about, TaskXml task, Attributes settings, @Nullable TaskOptions options) {
        TaskXml.Timer timer = Objects.requireNonNullElseGet(task.timer, TaskXml.Timer::new);
        String variable = settings.text("Variable");
        if (timer.type.equals("START_AT_ABSOLUTE_VARIABLE")) {
            return new TimerTask(name, about, null, TimerTask.From.TASK, variable, options);
        }
        if (timer.type.equals("START_AT_ABSOLUTE_TIME") && timer.start != null) {
            try {
                String until =
                        "TO_DATE('" + Schedules.time(timer.start.date, timer.start.time) + "', 'YYYY-MM-DD HH24:MI')";
                return new TimerTask(name, about, null, TimerTask.From.TASK, until, options);
            } catch (DateTimeException wrong) {
                settings.findings().refuse("its time cannot be read: " + wrong.getMessage());
            }
        }
        TimerTask.From from = switch (timer.type) {
            case "START_RELATIVE_TO_PARENT_WORKFLOW" -> TimerTask.From.PARENT;
            case "START_RELATIVE_TO_TOPLEVEL_WORKFLOW" -> TimerTask.From.WORKFLOW;
            default -> TimerTask.From.TASK;
        };
        if (!timer.type.startsWith("START_RELATIVE_TO_")) {
            settings.findings().refuse("its timer of the type '" + timer.type + "' names no time that can be read");
        }
        return new TimerTask(
                name,
                about,
                Objects.requireNonNullElse(Schedules.period(timer.period, settings.findings()), "0s"),
                from,
                null,
                options);
    }
}
