package dev.penstock.model.workflow;

import dev.penstock.expression.Type;
import dev.penstock.expression.check.Scope;
import dev.penstock.expression.check.Term;
import dev.penstock.model.Names;
import dev.penstock.model.Workflow;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the expressions of a workflow can read: its variables, what its tasks report, and the words for a status. */
public final class WorkflowScope {
    private static final List<String> STATUSES =
            List.of("ABORTED", "DISABLED", "FAILED", "NOTSTARTED", "STARTED", "STOPPED", "SUCCEEDED");
    private static final Map<String, Type> BUILT_IN = Map.of(
            "WORKFLOWSTARTTIME",
            Type.DATETIME,
            "$PMFolderName",
            Type.STRING,
            "$PMWorkflowName",
            Type.STRING,
            "$PMWorkflowRunId",
            Type.STRING,
            "$PMWorkflowRunInstanceName",
            Type.STRING,
            "$PMScheduledTime",
            Type.DATETIME);
    private static final Map<String, Type> OF_TASKS = Map.of(
            "Status",
            Type.STRING,
            "PrevTaskStatus",
            Type.STRING,
            "StartTime",
            Type.DATETIME,
            "EndTime",
            Type.DATETIME,
            "ErrorCode",
            Type.BIGINT,
            "ErrorMsg",
            Type.STRING);
    private static final Map<String, Type> OF_SESSIONS = Map.of(
            "FirstErrorCode",
            Type.BIGINT,
            "FirstErrorMsg",
            Type.STRING,
            "SrcSuccessRows",
            Type.BIGINT,
            "SrcFailedRows",
            Type.BIGINT,
            "TgtSuccessRows",
            Type.BIGINT,
            "TgtFailedRows",
            Type.BIGINT,
            "TotalTransErrors",
            Type.BIGINT);

    private WorkflowScope() {}

    /** Every name that has a value in a run, and its type. */
    public static Map<String, Type> types(TaskGraph graph) {
        Map<String, Type> types = Names.map();
        types.putAll(BUILT_IN);
        graph.variables().forEach(variable -> types.put(variable.name(), variable.type()));
        OF_TASKS.forEach((name, type) -> types.put(of(Workflow.START, name), type));
        for (Task task : graph.tasks()) {
            OF_TASKS.forEach((name, type) -> types.put(of(task.name(), name), type));
            if (task instanceof SessionTask) {
                OF_SESSIONS.forEach((name, type) -> types.put(of(task.name(), name), type));
            } else if (task instanceof DecisionTask) {
                types.put(of(task.name(), "Condition"), Type.BOOLEAN);
            }
        }
        return types;
    }

    /** The name of a task's variable. */
    public static String of(String task, String variable) {
        return "$" + task + "." + variable;
    }

    /** The words for a status, and a view of the given terms, whose keys must ignore case. */
    public static Scope over(Map<String, ? extends Term> terms) {
        return new Scope() {
            @Override
            public @Nullable Term find(String name) {
                String word = name.toUpperCase(Locale.ROOT);
                return STATUSES.contains(word) ? Term.Constant.of(word) : terms.get(name);
            }

            @Override
            public Collection<String> names() {
                return Stream.concat(terms.keySet().stream(), STATUSES.stream()).toList();
            }
        };
    }

    static Scope unknownValues(TaskGraph graph) {
        Map<String, Term> terms = Names.map();
        types(graph).forEach((name, type) -> terms.put(name, new Term.Reference(type, name)));
        return over(terms);
    }
}
