package dev.penstock.service.session;

import dev.penstock.expression.error.Failure;
import dev.penstock.model.Load;
import dev.penstock.model.graph.Graph;
import dev.penstock.model.step.Dimension;
import dev.penstock.model.step.Lookup;
import dev.penstock.model.step.SourceInstance;
import dev.penstock.model.step.SourceQualifier;
import dev.penstock.model.step.Sql;
import dev.penstock.model.step.StoredProcedure;
import dev.penstock.model.step.TargetInstance;
import dev.penstock.model.step.TransactionControl;
import dev.penstock.model.step.Transformation;
import dev.penstock.service.commit.Cuts;
import dev.penstock.service.run.TaskContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds what commits before a session's end: its interval, its Transaction Control, and its own SQL. */
public final class CommitPoints {
    private static final Pattern COMMITS = Pattern.compile(
            "(?is)(?:^|;)(?:\\s|--[^\\n]*+|/\\*.*?\\*/)*+(CREATE|ALTER|DROP|TRUNCATE|RENAME|GRANT|REVOKE|ANALYZE|OPTIMIZE|COMMIT|CALL|EXEC|EXECUTE|BEGIN|DECLARE|DO)\\b");

    private CommitPoints() {}

    static Cuts of(SessionPlan plan, TaskContext task) {
        if (task.run().options().isDryRun()) {
            ownSql(plan).stream().findFirst().ifPresent(reason -> {
                throw Failure.user("A dry run could not undo all that this session does: " + reason);
            });
            return Cuts.NONE;
        }
        Cuts wanted = wanted(plan);
        String obstacle = wanted.equals(Cuts.NONE)
                ? null
                : obstacle(plan, task.run().options().createTargets());
        if (obstacle != null) {
            task.log().info("It commits once, at the end, because " + obstacle);
            return Cuts.NONE;
        }
        return wanted;
    }

    /** What an author should know about it. */
    public static List<String> notes(SessionPlan plan) {
        List<String> notes = new ArrayList<>(ownSql(plan));
        Cuts wanted = wanted(plan);
        String obstacle = obstacle(plan, false);
        if (wanted.chunks() || plan.session().commitInterval() > 0) {
            notes.add(
                    obstacle != null
                            ? "it commits once, at the end, because " + obstacle
                            : (wanted.chunks() ? "Transaction Control" : "its commit interval")
                                    + " commits as it goes, so a failure may leave a part of the load");
        }
        if (!plan.before().commands().isEmpty()) {
            notes.add("what its commands change stays when the load fails");
        }
        return notes;
    }

    private static Cuts wanted(SessionPlan plan) {
        return has(plan, TransactionControl.class)
                ? new Cuts(0, true)
                : new Cuts(plan.session().rowsPerCommit(), false);
    }

    private static boolean has(SessionPlan plan, Class<?> kind) {
        return plan.graph().nodes().stream().anyMatch(node -> kind.isInstance(node.step()));
    }

    /** Rows that commit in parts are written after the mapping has run. This says why that would change the result. */
    private static @Nullable String obstacle(SessionPlan plan, boolean createTargets) {
        List<Load> loads =
                plan.targets().stream().map(Graph.Node::name).map(plan.loads()).toList();
        List<Transformation> steps = plan.graph().mapping().steps();
        if (has(plan, Sql.class)
                || has(plan, StoredProcedure.class)
                || loads.stream().anyMatch(load -> load.preSql() != null)
                || steps.stream()
                        .anyMatch(step -> step instanceof SourceQualifier qualifier
                                && (qualifier.preSql() != null || qualifier.postSql() != null))) {
            return "its own SQL belongs in the same transaction as its rows";
        }
        if ((has(plan, Lookup.class) || has(plan, Dimension.class))
                && (createTargets || loads.stream().anyMatch(Load::truncate))) {
            return "a lookup may read a table that it creates or truncates";
        }
        if (plan.graph().mapping().loadOrder().size() > 1
                && steps.stream().filter(SourceInstance.class::isInstance).count() > 1) {
            return "a later part of its load order may read what an earlier one wrote";
        }
        return plan.graph().nodes().stream()
                        .flatMap(node -> node.wires().stream())
                        .anyMatch(wire -> wire.from().node().step() instanceof TargetInstance)
                ? "the rows that a target refuses go to another step"
                : null;
    }

    private static List<String> ownSql(SessionPlan plan) {
        List<String> found = new ArrayList<>();
        Function<String, Load> loads = plan.loads();
        for (Graph.Node node : plan.graph().nodes()) {
            Load load = loads.apply(node.name());
            Stream<@Nullable String> statements = switch (node.step()) {
                case SourceQualifier step -> Stream.of(step.preSql(), step.postSql());
                case Sql step -> Stream.of(Objects.requireNonNullElse(step.query(), "EXECUTE"));
                case StoredProcedure step -> Stream.of("CALL");
                default -> Stream.of(load.preSql(), load.postSql());
            };
            statements
                    .filter(Objects::nonNull)
                    .flatMap(sql -> COMMITS.matcher(sql).results())
                    .findFirst()
                    .ifPresent(word -> found.add("the " + word.group(1).toUpperCase(Locale.ROOT) + " of step "
                            + node.name() + " may commit on its own"));
        }
        return found;
    }
}
