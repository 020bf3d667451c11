package dev.penstock.expression;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.expression.check.FunctionCatalog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Keeps docs/functions.md equal to the declarations. Run with -Dpenstock.rewrite=true to write it. */
class FunctionsPageTest {
    private static final Path PAGE = Path.of("../docs/functions.md");

    private static String code(String text) {
        return "`" + text + "`";
    }

    private static String example(String example) {
        String[] sides = example.split(" => | fails ", 2);
        return code(sides[0]) + (example.contains(" => ") ? " gives " : " is the row error ") + code(sides[1]);
    }

    private static String row(FunctionCatalog.Entry entry) {
        return Stream.of(
                        entry.signatures().stream().map(FunctionsPageTest::code).collect(Collectors.joining("<br>")),
                        entry.doc(),
                        entry.examples().stream()
                                .map(FunctionsPageTest::example)
                                .collect(Collectors.joining("<br>")))
                .map(cell -> cell.replace("|", "\\|"))
                .collect(Collectors.joining(" | ", "| ", " |\n"));
    }

    @Test
    void thePageIsCurrent() throws IOException {
        StringBuilder page = new StringBuilder("""
                <!-- Generated: mvn -pl expression test -Dtest=FunctionsPageTest -Dpenstock.rewrite=true -->
                # Functions

                A NULL argument gives NULL unless the entry says otherwise. Arguments in brackets may be left out. The examples
                run as tests under the default settings; try any with `penstock eval "EXPRESSION"`. Operators, types, date formats
                and patterns are in [Expressions](expressions.md).
                """);
        FunctionCatalog.all().stream()
                .collect(Collectors.groupingBy(FunctionCatalog.Entry::family, TreeMap::new, Collectors.toList()))
                .forEach((family, entries) -> {
                    page.append("\n## " + family + "\n\n| Function | Result | Examples |\n|---|---|---|\n");
                    entries.forEach(entry -> page.append(row(entry)));
                });
        if (Boolean.getBoolean("penstock.rewrite")) {
            Files.writeString(PAGE, page);
        }
        assertThat(Files.readString(PAGE))
                .as("the command in its first line rewrites it")
                .isEqualTo(page.toString());
    }
}
