package dev.penstock.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.model.text.Json;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** One call of the penstock command, in this process. */
public record Call(int status, String out, String err) {
    public static Call of(Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Penstock.execute(
                new PrintWriter(out, true),
                new PrintWriter(err, true),
                Stream.of(arguments)
                        .flatMap(each -> each instanceof List<?> several ? several.stream() : Stream.of(each))
                        .map(Object::toString)
                        .toArray(String[]::new));
        return new Call(status, out.toString(), err.toString());
    }

    public Call exits(int expected) {
        assertThat(status).as(out + err).isEqualTo(expected);
        return this;
    }

    public JsonNode json() {
        return Json.MAPPER.readTree(out);
    }

    /** Status, read, inserted, updated, deleted, rejected and errors of the first session. */
    String session() {
        JsonNode session = json().get("sessions").get(0);
        return Stream.of("status", "read", "inserted", "updated", "deleted", "rejected", "errors")
                .map(name -> session.get(name).asString())
                .collect(Collectors.joining(" "));
    }
}
