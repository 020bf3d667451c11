package dev.penstock.powercenter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.model.catalog.Filed;
import dev.penstock.model.text.Yaml;
import dev.penstock.powercenter.convert.Exports;
import dev.penstock.powercenter.xml.ExportReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Runs on the public exports beside the checkout, where they are there. */
class RealExportsTest {
    private static final Path CORPUS = Path.of("../../shared/powercenter");

    private static ExportReader.Export read(Path file) {
        try (InputStream bytes = Files.newInputStream(file)) {
            return ExportReader.read(bytes, file.getFileName().toString());
        } catch (IOException cause) {
            throw new UncheckedIOException(cause);
        }
    }

    @TestFactory
    Stream<DynamicTest> everyExportComesBackEqualFromYaml() throws IOException {
        if (!Files.isDirectory(CORPUS)) {
            return Stream.of();
        }
        List<Path> files;
        try (Stream<Path> tree = Files.walk(CORPUS)) {
            files = tree.toList();
        }
        return files.stream()
                .filter(file -> Files.isRegularFile(file)
                        && (file.startsWith(CORPUS.resolve("exports"))
                                || file.toString().endsWith(".XML")))
                .map(file -> DynamicTest.dynamicTest(CORPUS.relativize(file).toString(), () -> {
                    Conversion converted = Exports.convert(List.of(read(file)), false);
                    assertThat(converted.definitions()).isNotEmpty();
                    for (Filed filed : converted.definitions()) {
                        assertThat(Yaml.read(Yaml.write(filed), filed.origin())).containsExactly(filed);
                    }
                    assertThat(converted.notes())
                            .noneMatch(note -> note.message().contains("not known"));
                }));
    }
}
