package dev.penstock.cli;

import dev.penstock.expression.Settings;
import dev.penstock.expression.check.Checker;
import dev.penstock.expression.check.Scope;
import dev.penstock.expression.compile.Evaluation;
import dev.penstock.expression.error.Failure;
import dev.penstock.expression.error.Mistake;
import dev.penstock.expression.error.RowError;
import dev.penstock.model.text.Json;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Computes expressions, with the compiler that mappings use. */
@CommandLine.Command(name = "eval", description = "Compute an expression.")
@SuppressWarnings("NullAway.Init")
final class EvalCommand implements Callable<Integer> {

    @CommandLine.Spec
    CommandLine.Model.CommandSpec spec;

    @CommandLine.Parameters(arity = "0..1", paramLabel = "EXPRESSION", description = "Such as \"ROUND(2.5) + 1\".")
    @Nullable
    String expression;

    @CommandLine.Option(names = "--jsonl", description = "Answer each line {\"expr\": ...} of standard input.")
    boolean jsonl;

    @CommandLine.Option(names = "--as-powercenter", description = "Compute as PowerCenter does by default.")
    boolean asPowerCenter;

    @Override
    public Integer call() {
        if (jsonl == (expression != null)) {
            throw Failure.user("Give an expression or --jsonl");
        }
        PrintWriter out = spec.commandLine().getOut();
        if (expression == null) {
            new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8))
                    .lines()
                    .forEach(line -> out.println(Json.MAPPER.writeValueAsString(answer(line))));
            return 0;
        }
        try {
            out.println(Objects.toString(evaluate(expression), "NULL"));
            return 0;
        } catch (Mistake mistake) {
            throw Failure.user("Character " + (mistake.start() + 1) + ": " + mistake.getMessage());
        } catch (RowError error) {
            throw Failure.data((error.value() == null ? "" : "Value '" + error.value() + "': ") + error.getMessage());
        }
    }

    private JsonNode answer(String line) {
        try {
            return Json.MAPPER
                    .createObjectNode()
                    .put(
                            "value",
                            evaluate(Json.MAPPER.readTree(line).required("expr").asString()));
        } catch (Mistake | RowError | Failure | JacksonException wrong) {
            return Json.MAPPER.createObjectNode().put("error", wrong.getMessage());
        }
    }

    private @Nullable String evaluate(String text) {
        Settings settings = asPowerCenter ? Settings.powerCenter() : Settings.safe();
        return Evaluation.text(Evaluation.of(new Checker(Scope.of(Map.of()), settings).check(text), settings));
    }
}
