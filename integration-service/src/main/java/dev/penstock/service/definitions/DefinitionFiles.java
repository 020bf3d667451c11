package dev.penstock.service.definitions;

import dev.penstock.expression.error.Failure;
import dev.penstock.model.catalog.Catalog;
import dev.penstock.model.catalog.Filed;
import dev.penstock.model.text.Yaml;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Reads the definitions in files and in folders of files. */
public final class DefinitionFiles {
    private DefinitionFiles() {}

    public static Catalog read(List<Path> paths) {
        List<Filed> found = new ArrayList<>();
        for (Path path : paths) {
            try (Stream<Path> tree = Files.walk(path)) {
                for (Path file : tree.filter(Files::isRegularFile)
                        .filter(each -> each.equals(path) || each.toString().matches("(?i).*\\.ya?ml"))
                        .sorted()
                        .toList()) {
                    found.addAll(Yaml.read(Files.readString(file), file.toString()));
                }
            } catch (NoSuchFileException missing) {
                throw Failure.user("There is no file or folder " + path);
            } catch (IOException cause) {
                throw Failure.user("Cannot read " + path + ": " + cause);
            }
        }
        return new Catalog(found);
    }
}
