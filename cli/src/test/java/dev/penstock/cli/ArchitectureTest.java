package dev.penstock.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.lang.syntax.ArchRuleDefinition;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The arrows between modules point one way. */
class ArchitectureTest {
    private static final Map<String, List<String>> MAY_USE = Map.ofEntries(
            Map.entry("expression", List.of()),
            Map.entry("model", List.of("expression")),
            Map.entry("engine", List.of("model")),
            Map.entry("connectors", List.of("engine")),
            Map.entry("powercenter", List.of("model")),
            Map.entry("repository", List.of("model")),
            Map.entry("monitor", List.of("repository")),
            Map.entry("service", List.of("connectors", "powercenter", "monitor")),
            Map.entry("spark", List.of("connectors")),
            Map.entry("server", List.of("service")),
            Map.entry("cli", List.of("service")));
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("-tests.jar"))
            .importPackages("dev.penstock");

    private static Stream<String> reachable(String module) {
        return Stream.concat(Stream.of(module), MAY_USE.get(module).stream().flatMap(ArchitectureTest::reachable));
    }

    private static void forbid(String module, String... packages) {
        ArchRuleDefinition.noClasses()
                .that()
                .resideInAPackage("dev.penstock." + module + "..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packages)
                .allowEmptyShould(true)
                .check(CLASSES);
    }

    @Test
    void modulesUseOnlyThoseBelowThem() {
        assertThat(CLASSES.containPackage("dev.penstock.engine")).isTrue();
        for (String module : MAY_USE.keySet()) {
            List<String> allowed = reachable(module).toList();
            forbid(
                    module,
                    MAY_USE.keySet().stream()
                            .filter(other -> !allowed.contains(other))
                            .map(other -> "dev.penstock." + other + "..")
                            .toArray(String[]::new));
        }
    }

    @Test
    void theCoreKnowsNoDatabaseAndOnlyTheServerKnowsCdi() {
        Stream.of("expression", "model", "engine").forEach(module -> forbid(module, "java.sql..", "jakarta.."));
        forbid("model", "java.nio.file..");
        MAY_USE.keySet().stream()
                .filter(module -> !module.equals("server"))
                .forEach(module -> forbid(module, "jakarta.enterprise..", "jakarta.inject.."));
    }
}
