package dev.penstock.cli;

import dev.penstock.connectors.suggest.Copybook;
import dev.penstock.connectors.suggest.Proposal;
import dev.penstock.connectors.suggest.Suggester;
import dev.penstock.model.Source;
import dev.penstock.model.catalog.Filed;
import dev.penstock.model.text.Json;
import dev.penstock.model.text.Yaml;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** Prints a source definition for a sample file. */
@CommandLine.Command(
        name = "suggest",
        description = "Suggest a source definition from a sample file or a COBOL copybook.")
@SuppressWarnings("NullAway.Init")
final class SuggestCommand implements Runnable {
    @CommandLine.Spec
    CommandLine.Model.CommandSpec spec;

    @CommandLine.Parameters(
            paramLabel = "FILE",
            description = "A delimited, fixed-width, Excel, JSON, XML or Parquet file, or a COBOL copybook.")
    Path file;

    @CommandLine.Option(names = "--name", paramLabel = "NAME", description = "The source's name. Default: the file's.")
    @Nullable
    String name;

    @CommandLine.Option(
            names = "--encoding",
            paramLabel = "NAME",
            description = "Of a text file. Default: UTF-8, or IBM037 for the data of a copybook.")
    @Nullable
    String encoding;

    @CommandLine.Option(names = "--json", description = "Print the format, columns, questions and first rows as JSON.")
    boolean json;

    @Override
    public void run() {
        Proposal proposal = Suggester.suggest(file, encoding);
        PrintWriter out = spec.commandLine().getOut();
        if (json) {
            out.println(Json.MAPPER.writeValueAsString(proposal));
            return;
        }
        proposal.questions()
                .forEach(
                        question -> out.println("# QUESTION: " + question.text().replaceAll("[\\p{Cntrl}\\v]", " ")));
        String stem = String.valueOf(file.getFileName())
                .replaceFirst("(?<=.)\\..*", "")
                .replaceAll("[^\\p{L}\\p{N}_]+", "_");
        String data = Copybook.isNamedLikeOne(file) ? null : file.toString();
        out.print(Yaml.write(new Filed(
                Filed.DEFAULT_FOLDER,
                new Source(
                        Objects.requireNonNullElse(name, stem),
                        null,
                        null,
                        data,
                        proposal.format(),
                        proposal.columns()),
                "")));
        out.flush();
    }
}
