package dev.penstock.service.session;

import dev.penstock.connectors.Staged;
import dev.penstock.engine.batch.Origins;
import dev.penstock.engine.flow.Execution;
import dev.penstock.engine.flow.Resources;
import dev.penstock.engine.flow.SetAside;
import dev.penstock.engine.flow.Tally;
import dev.penstock.engine.memory.Memory;
import dev.penstock.engine.plan.Job;
import dev.penstock.engine.plan.Planner;
import dev.penstock.engine.plan.SavedValues;
import dev.penstock.expression.Settings;
import dev.penstock.expression.Type;
import dev.penstock.expression.check.Converter;
import dev.penstock.expression.check.Term;
import dev.penstock.expression.compile.Evaluation;
import dev.penstock.expression.error.Failure;
import dev.penstock.expression.error.RowError;
import dev.penstock.expression.value.DateTime;
import dev.penstock.model.Mapping;
import dev.penstock.model.Names;
import dev.penstock.model.Parameter;
import dev.penstock.model.Session;
import dev.penstock.model.catalog.Filed;
import dev.penstock.model.catalog.Folder;
import dev.penstock.model.catalog.Problems;
import dev.penstock.model.graph.Graph;
import java.nio.file.Path;
import java.time.Clock;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** One run of a session: it plans, loads into staging, and commits. */
public final class SessionRun {
    private final Bindings bindings;
    private final Execution execution;

    /** Validates and compiles, and contacts nothing. */
    public SessionRun(Folder folder, Session session, RunOptions options, Path spillFolder, SetAside setAside) {
        Filed filed = folder.locate(Mapping.class, session.mapping())
                .orElseThrow(() -> Failure.user("There is no mapping " + session.mapping()));
        Settings own = session.settings(Clock.systemDefaultZone());
        Settings settings = new Settings(
                own.asPowerCenter() || options.asPowerCenter(), own.doubles(), own.dateFormat(), own.clock());
        Problems problems = Problems.of(filed);
        Graph graph = Graph.of((Mapping) filed.definition(), folder.catalog().folder(filed.folder()), problems);
        graph.validate(settings, problems);
        Problems.requireNoErrors(Stream.concat(
                        problems.used().stream().flatMap(used -> folder.catalog().validate(used).stream()),
                        problems.all().stream())
                .toList());
        bindings = new Bindings(session, options);
        Resources resources = new Resources(
                Resources.defaultThreads(),
                Resources.BATCH_ROWS,
                new Memory(options.memoryBytes(), spillFolder),
                new Origins(),
                session.errorLimit(),
                setAside);
        execution = Planner.plan(new Job(
                graph,
                session,
                settings,
                values(graph.mapping(), session, options, settings),
                SavedValues.inMemory(),
                bindings,
                resources));
    }

    private static Map<String, Term.Constant> values(
            Mapping mapping, Session session, RunOptions options, Settings settings) {
        Map<String, Term.Constant> values = Names.map();
        values.put(
                "SESSSTARTTIME",
                new Term.Constant(
                        Type.DATETIME,
                        new DateTime().set(LocalDateTime.now(settings.clock()).withNano(0))));
        for (Parameter parameter : mapping.parameters()) {
            String name = parameter.name();
            String text = Stream.of(
                            options.parameters().get(name), session.parameters().get(name), parameter.value())
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElseThrow(() -> Failure.user("Parameter " + name + " has no value; give one with --param"));
            try {
                values.put(
                        name,
                        Evaluation.of(
                                new Converter(settings)
                                        .convert(
                                                Term.Constant.of(text),
                                                settings.held(parameter.type()),
                                                Converter.Digits.GUARDED),
                                settings));
            } catch (RowError wrong) {
                throw Failure.user("Parameter " + name + ": " + wrong.getMessage());
            }
        }
        return values;
    }

    public void run() {
        try {
            execution.run();
            bindings.staged().forEach(Staged::prepare);
            bindings.staged().forEach(Staged::commit);
        } finally {
            bindings.staged().forEach(Staged::close);
        }
    }

    public List<Tally.Snapshot> counts() {
        return execution.counts();
    }
}
