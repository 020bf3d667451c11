package dev.penstock.service.session;

import dev.penstock.connectors.Staged;
import dev.penstock.connectors.file.FileAccess;
import dev.penstock.connectors.file.FileBinding;
import dev.penstock.engine.flow.Operator;
import dev.penstock.engine.flow.RowSource;
import dev.penstock.engine.plan.Connectors;
import dev.penstock.engine.plan.ReadRequest;
import dev.penstock.engine.plan.WriteRequest;
import dev.penstock.expression.error.Failure;
import dev.penstock.model.Dataset;
import dev.penstock.model.Session;
import dev.penstock.model.file.Delimited;
import dev.penstock.model.file.FileFormat;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Finds the file or the database of each source, lookup and target: by the run's options, the session, the definition. */
final class Bindings implements Connectors {
    private final Session session;
    private final RunOptions options;
    private final FileAccess files = new FileAccess();

    Bindings(Session session, RunOptions options) {
        this.session = session;
        this.options = options;
    }

    @Override
    public RowSource reader(ReadRequest request) {
        ReadRequest.Table table = request.tables().getFirst();
        return files.reader(
                request,
                FileBinding.of(file(table.step(), table.definition()), format(table.step(), table.definition())));
    }

    @Override
    public Operator writer(WriteRequest request) {
        String step = request.context().name();
        return files.writer(
                request, FileBinding.of(file(step, request.definition()), format(step, request.definition())));
    }

    private String file(String step, Dataset definition) {
        return Stream.of(options.files().get(step), session.binding(step).file(), definition.file())
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow(
                        () -> Failure.user("Step " + step + " has no file; give one with --file " + step + "=PATH"));
    }

    private FileFormat format(String step, Dataset definition) {
        return Objects.requireNonNullElse(
                session.binding(step).format(), Objects.requireNonNullElse(definition.format(), Delimited.CSV));
    }

    List<Staged> staged() {
        return List.of(files);
    }
}
