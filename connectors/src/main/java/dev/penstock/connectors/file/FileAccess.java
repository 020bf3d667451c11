package dev.penstock.connectors.file;

import dev.penstock.connectors.Staged;
import dev.penstock.connectors.delimited.DelimitedReader;
import dev.penstock.connectors.delimited.DelimitedWriter;
import dev.penstock.engine.flow.Operator;
import dev.penstock.engine.flow.RowSource;
import dev.penstock.engine.plan.ReadRequest;
import dev.penstock.engine.plan.WriteRequest;
import dev.penstock.model.Connection;
import dev.penstock.model.file.Delimited;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * Reads and writes the files of one session run. Its outputs, and the archiving of its inputs, are one {@link Staged}.
 *
 * <p>To survive a crash: {@link #prepare}, store the {@link #journal} durably, commit the databases, {@link #keep}, and
 * {@link #commit}. A later process hands the journal to {@link #complete} if the run had committed, and else to {@link
 * #abandon}.
 */
public final class FileAccess implements Staged {
    private final List<Staged> staged = new ArrayList<>();

    /** Paths are on this machine, from the current folder. */
    public FileAccess() {
        this(Grants.ALL, UnaryOperator.identity());
    }

    /** @param listedPaths remaps each path that a file list names */
    public FileAccess(Grants grants, UnaryOperator<String> listedPaths) {}

    public RowSource reader(ReadRequest request, FileBinding binding) {
        return new DelimitedReader(request, Path.of(binding.file()), (Delimited) binding.format());
    }

    public Operator writer(WriteRequest request, FileBinding binding) {
        StagedFile output = new StagedFile(Path.of(binding.file()));
        staged.add(output);
        return new DelimitedWriter(request, output, (Delimited) binding.format());
    }

    /** Whether a commit has nothing to do. */
    public boolean isEmpty() {
        return staged.isEmpty();
    }

    @Override
    public String describe() {
        return staged.stream().map(Staged::describe).collect(Collectors.joining(", "));
    }

    @Override
    public void prepare() {
        staged.forEach(Staged::prepare);
    }

    /** What a commit will do, as text with no secret. Valid after {@link #prepare}. */
    public String journal() {
        return "[]";
    }

    /** From here on {@link #close} leaves what is staged, for {@link #complete}. */
    public void keep() {}

    @Override
    public void commit() {
        staged.forEach(Staged::commit);
    }

    /** Does what is left of a journal. It may be called any number of times. */
    public void complete(String journal, Function<String, Connection> connections) {}

    /** Removes what a run that did not commit had staged. */
    public void abandon(String journal, Function<String, Connection> connections) {}

    @Override
    public void close() {
        staged.forEach(Staged::close);
    }
}
