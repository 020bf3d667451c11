package dev.penstock.service.design;

import dev.penstock.engine.flow.Execution;
import dev.penstock.engine.flow.Resources;
import dev.penstock.engine.plan.Job;
import dev.penstock.engine.plan.Planner;
import dev.penstock.engine.plan.SavedValues;
import dev.penstock.expression.Settings;
import dev.penstock.expression.error.Failure;
import dev.penstock.expression.error.Mistake;
import dev.penstock.model.Binding;
import dev.penstock.model.Dataset;
import dev.penstock.model.Mapping;
import dev.penstock.model.Names;
import dev.penstock.model.Records;
import dev.penstock.model.Session;
import dev.penstock.model.Source;
import dev.penstock.model.Target;
import dev.penstock.model.catalog.Catalog;
import dev.penstock.model.catalog.Filed;
import dev.penstock.model.graph.Graph;
import dev.penstock.model.step.SourceInstance;
import dev.penstock.service.run.RunOptions;
import dev.penstock.service.run.Starter;
import dev.penstock.service.session.SessionJob;
import dev.penstock.service.session.SessionPlan;
import dev.penstock.service.state.ServiceHome;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Runs the part of a mapping that leads to a step. It writes nothing, runs no command and moves no saved value. */
public final class Previewer {
    private static final int MOST_SECONDS = 30;

    private final Catalog saved;
    private final ServiceHome home;
    private final Starter starter;

    public Previewer(Catalog saved, ServiceHome home, Starter starter) {
        this.saved = saved;
        this.home = home;
        this.starter = starter;
    }

    public Preview preview(PreviewRequest request) {
        Filed draft = new Filed(request.folder(), request.definition(), "");
        if (request.definition() instanceof Dataset table) {
            return ofTable(request, draft, table);
        }
        Mapping mapping = Drafts.mapping(request.definition())
                .orElseThrow(() -> Failure.user("A " + draft.label() + " has no rows to show"));
        Filed session = Usage.of(Drafts.including(saved, draft), draft).stream()
                .filter(user -> user.definition() instanceof Session)
                .findFirst()
                .orElse(new Filed(draft.folder(), Session.defaultFor(mapping), ""));
        return run(request, saved, mapping, session, request.step());
    }

    /** A target is read as a source would be, from the target connection. */
    private Preview ofTable(PreviewRequest request, Filed draft, Dataset table) {
        Source source = new Source(table.name(), null, table.table(), table.file(), table.format(), table.columns());
        Catalog catalog = Drafts.including(saved, new Filed(draft.folder(), source, ""));
        Mapping mapping = Drafts.mapping(table.name(), List.of(new SourceInstance(table.name(), null)), List.of());
        Session session = Records.with(
                Session.defaultFor(mapping),
                "sourceConnection",
                table instanceof Target ? request.targetConnection() : null);
        return run(request, catalog, mapping, new Filed(draft.folder(), session, ""), table.name());
    }

    private Preview run(PreviewRequest request, Catalog catalog, Mapping mapping, Filed filed, @Nullable String step) {
        Session session = reading((Session) filed.definition(), request);
        Settings settings = session.settings(Clock.systemDefaultZone());
        Tapping tapping = new Tapping(mapping, catalog.folder(request.folder()), session, settings);
        String watched = step == null ? tapping.tapLinks() : tapping.tap(step, request.group());
        Graph graph = tapping.graph();
        RunOptions options = RunOptions.NONE.withMode(RunOptions.Mode.DRY_RUN).withParameters(request.parameters());
        Capture capture = new Capture(watched, tapping.fields());
        try (SessionJob prepared =
                SessionJob.alone(new SessionPlan(filed, session, graph, settings), home, options, starter, false)) {
            Job whole = prepared.job(SavedValues.inMemory(), capture);
            Sampling sampling = new Sampling(whole.connectors(), request.sampleRows());
            Resources usual = whole.resources();
            Resources resources = new Resources(
                    1, Math.min(usual.batchRows(), request.sampleRows()), usual.memory(), usual.origins(), -1, capture);
            Execution execution =
                    Planner.plan(Records.with(Records.with(whole, "connectors", sampling), "resources", resources));
            execution.watch(capture);
            runInTime(execution);
            return capture.preview(tapping.counts(execution.counts()), sampling.notes(graph, execution.counts()));
        } catch (Mistake inCalledStep) {
            throw Failure.user("A step that is called on the way has an error: " + inCalledStep.getMessage());
        }
    }

    /** The session with the request's connections where it has none, and reading its sources from their start. */
    private static Session reading(Session session, PreviewRequest request) {
        Map<String, Binding> bindings = Names.map();
        session.bindings().forEach((step, binding) -> bindings.put(step, Records.with(binding, "watermark", null)));
        Session result = Records.with(session, "bindings", bindings);
        if (session.sourceConnection() == null) {
            result = Records.with(result, "sourceConnection", request.sourceConnection());
        }
        return session.targetConnection() == null
                ? Records.with(result, "targetConnection", request.targetConnection())
                : result;
    }

    private static void runInTime(Execution execution) {
        CompletableFuture<Void> alarm = CompletableFuture.runAsync(
                execution::stop, CompletableFuture.delayedExecutor(MOST_SECONDS, TimeUnit.SECONDS));
        try {
            execution.run();
        } catch (Failure failure) {
            throw failure.category() == Failure.Category.STOPPED
                    ? Failure.user("The preview took more than " + MOST_SECONDS + " seconds and was stopped")
                    : failure;
        } finally {
            alarm.cancel(false);
        }
    }
}
