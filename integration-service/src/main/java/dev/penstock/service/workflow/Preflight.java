package dev.penstock.service.workflow;

import dev.penstock.expression.error.Failure;
import dev.penstock.expression.error.Suggestion;
import dev.penstock.model.Names;
import dev.penstock.model.Parameter;
import dev.penstock.model.Session;
import dev.penstock.model.Worklet;
import dev.penstock.model.catalog.Catalog;
import dev.penstock.model.catalog.Filed;
import dev.penstock.model.catalog.Folder;
import dev.penstock.model.catalog.Problem;
import dev.penstock.model.catalog.Problems;
import dev.penstock.model.step.SourceQualifier;
import dev.penstock.model.workflow.ForEachTask;
import dev.penstock.model.workflow.SessionTask;
import dev.penstock.model.workflow.Task;
import dev.penstock.model.workflow.TaskGraph;
import dev.penstock.model.workflow.TaskLink;
import dev.penstock.model.workflow.WorkflowVariable;
import dev.penstock.model.workflow.WorkletTask;
import dev.penstock.powercenter.parameters.ParameterFile;
import dev.penstock.service.run.Parameters;
import dev.penstock.service.run.RunContext;
import dev.penstock.service.run.RunOptions;
import dev.penstock.service.session.SessionPlan;
import dev.penstock.service.session.SessionPlans;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Validates a workflow with all that it runs, before any of it starts. */
public final class Preflight {
    private final Catalog catalog;
    private final SessionPlans plans;
    private final List<Problem> problems = new ArrayList<>();
    private final List<Use> sessions = new ArrayList<>();
    private final List<WorkflowVariable> variables = new ArrayList<>();
    private final Deque<Filed> enclosing = new ArrayDeque<>();
    private boolean branches;

    /**
     * A place where a session runs.
     *
     * @param supplied the parameters that its workflow gives it
     */
    public record Use(SessionPlan plan, String task, List<String> worklets, Set<String> supplied) {}

    public Preflight(Catalog catalog, Filed workflow, SessionPlans plans) {
        this.catalog = catalog;
        this.plans = plans;
        visit(workflow, List.of(), List.of());
    }

    public List<Problem> problems() {
        return problems.stream().distinct().toList();
    }

    /** Those that are valid. */
    public List<Use> sessions() {
        return List.copyOf(sessions);
    }

    /** At most so many of its sessions run at once. */
    int width() {
        return branches ? sessions.size() : 1;
    }

    private void visit(Filed filed, List<String> worklets, List<String> items) {
        if (enclosing.contains(filed)) {
            Problems own = Problems.of(filed);
            own.error("runs itself");
            problems.addAll(own.all());
            return;
        }
        enclosing.push(filed);
        problems.addAll(catalog.validate(filed));
        TaskGraph graph = (TaskGraph) filed.definition();
        variables.addAll(graph.variables());
        branches |= !Names.repeated(graph.linksOrChain(), TaskLink::from).isEmpty();
        for (Task task : graph.tasks().stream()
                .filter(each -> !each.optionsOrDefault().disabled())
                .toList()) {
            switch (task) {
                case SessionTask session -> visit(filed, task, session.sessionName(), null, worklets, items);
                case WorkletTask worklet -> visit(filed, task, null, worklet.workletName(), worklets, items);
                case ForEachTask each ->
                    visit(
                            filed,
                            task,
                            each.session(),
                            each.worklet(),
                            worklets,
                            Stream.concat(items.stream(), each.into().stream()).toList());
                default -> {}
            }
        }
        enclosing.pop();
    }

    private void visit(
            Filed parent,
            Task task,
            @Nullable String session,
            @Nullable String worklet,
            List<String> worklets,
            List<String> items) {
        Folder folder = catalog.folder(parent.folder());
        if (worklet != null) {
            folder.locate(Worklet.class, worklet)
                    .ifPresent(inner -> visit(
                            inner,
                            Stream.concat(worklets.stream(), Stream.of(task.name()))
                                    .toList(),
                            items));
        }
        SessionPlan plan = session == null ? null : plans.find(folder, session, problems);
        if (plan == null) {
            return;
        }
        List<String> declared = ((TaskGraph) parent.definition())
                .variables().stream().map(WorkflowVariable::name).toList();
        Set<String> supplied = Names.set();
        supplied.addAll(items);
        supplied.addAll(plan.session().parameters().keySet());
        supplied.addAll(plan.graph().mapping().imported() ? List.of() : declared);
        plan.before().assignments().forEach(assignment -> supplied.add(assignment.variable()));
        sessions.add(new Use(plan, task.name(), worklets, supplied));
        Problems own = Problems.of(parent).step(task.name());
        Stream.of(plan.session().onSuccess(), plan.session().onFailure())
                .filter(Objects::nonNull)
                .flatMap(actions -> actions.assignments().stream())
                .filter(assignment -> declared.stream().noneMatch(assignment.variable()::equalsIgnoreCase))
                .forEach(assignment ->
                        own.error("its session sets " + assignment.variable() + ", which is not declared here"));
        problems.addAll(own.all());
    }

    /** Refuses a call that names no step, or leaves a parameter without a value. */
    void requireComplete(RunContext run) {
        Set<String> steps = Names.set();
        sessions.stream()
                .flatMap(use -> use.plan().graph().nodes().stream())
                .filter(node -> !(node.step() instanceof SourceQualifier))
                .forEach(node -> steps.add(node.name()));
        run.options().files().keySet().stream()
                .filter(step -> !steps.contains(step))
                .findFirst()
                .ifPresent(step -> {
                    throw Failure.user("--file names " + step + ", which is no source, lookup or target of "
                            + run.workflow() + Suggestion.among(step, steps));
                });
        if (run.options().task() != null || run.options().from() != null) {
            return;
        }
        ParameterFile file = run.parameterFile();
        for (Use use : sessions) {
            Session session = use.plan().session();
            Map<String, @Nullable String> inFile = use.plan()
                    .withMappletValues(Objects.requireNonNullElse(file, ParameterFile.NONE)
                            .values(new ParameterFile.Place(run.folder(), run.workflow(), use.worklets(), use.task())));
            // A session's own parameter file may be written by an earlier task.
            use.plan().graph().mapping().parameters().stream()
                    .filter(parameter -> !session.asPowerCenter()
                            && session.parameterFile() == null
                            && parameter.value() == null
                            && parameter.aggregation() == null)
                    .map(Parameter::name)
                    .filter(name -> !use.supplied().contains(name)
                            && !inFile.containsKey(name)
                            && !run.options().parameters().containsKey(name))
                    .findFirst()
                    .ifPresent(name -> {
                        throw Failure.user("Session " + session.name() + ": " + Parameters.missing(name));
                    });
        }
    }

    /** What may be a slip, in the definitions or in the call. */
    List<String> warnings(RunOptions options) {
        return Stream.concat(problems().stream().map(Problem::toString), misspelt(options).stream())
                .toList();
    }

    /** A warning for each given parameter that looks like a slip for a declared one. */
    private List<String> misspelt(RunOptions options) {
        Set<String> declared = Names.set();
        variables.forEach(variable -> declared.add(variable.name()));
        sessions.forEach(
                use -> use.plan().graph().mapping().parameters().forEach(parameter -> declared.add(parameter.name())));
        return options.parameters().keySet().stream()
                .filter(name -> !declared.contains(name)
                        && !Suggestion.among(name, declared).isEmpty())
                .map(name -> "No mapping or workflow declares " + name + Suggestion.among(name, declared))
                .toList();
    }
}
