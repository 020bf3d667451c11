package dev.penstock.cli.powercenter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.cli.Penstock;
import dev.penstock.model.text.Json;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** One call of the command, in this process. */
record Call(int exit, String out, String err) {
    static Call penstock(Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exit = Penstock.execute(
                new PrintWriter(out, true),
                new PrintWriter(err, true),
                Stream.of(arguments)
                        .flatMap(each -> each instanceof List<?> several ? several.stream() : Stream.of(each))
                        .map(Object::toString)
                        .toArray(String[]::new));
        return new Call(exit, out.toString(), err.toString());
    }

    Call succeeded() {
        assertThat(exit).as(err + out).isZero();
        return this;
    }

    JsonNode json() {
        return Json.MAPPER.readTree(out);
    }
}
