package dev.penstock.cli;

import picocli.AutoComplete;
import picocli.CommandLine;

@CommandLine.Command(name = "completion", description = "Print the completion script for bash and zsh.")
@SuppressWarnings("NullAway.Init")
final class CompletionCommand implements Runnable {
    @CommandLine.Spec
    CommandLine.Model.CommandSpec spec;

    @Override
    public void run() {
        spec.commandLine().getOut().println(AutoComplete.bash("penstock", Penstock.with(Penstock.COMMANDS)));
    }
}
