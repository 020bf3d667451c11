package dev.penstock.repository;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.model.Definition;
import dev.penstock.model.text.Yaml;
import dev.penstock.repository.definition.Change;
import dev.penstock.repository.definition.Definitions;
import dev.penstock.repository.definition.Version;
import dev.penstock.repository.secret.ConnectionSecrets;
import dev.penstock.repository.secret.Secrets;
import dev.penstock.repository.secret.UrlSecrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HomeTest {
    @TempDir
    Path directory;

    static Definition connection(String url, String password) {
        return Yaml.read(
                        "{kind: connection, name: Dw, url: '" + url + "', user: etl, password: '" + password + "'}",
                        "test")
                .getFirst()
                .definition();
    }

    @Test
    void everySaveIsAVersionAndAStaleOneConflicts() {
        try (Home home = Home.open(directory)) {
            Definitions definitions = home.definitions();
            definitions.save(new Change("Sales", connection("jdbc:h2:mem:a", "one"), 0), "ann", "first");
            definitions.save(new Change("SALES", connection("jdbc:h2:mem:b", "two"), 1), "bob", null);
            assertThatThrownBy(() ->
                            definitions.save(new Change("Sales", connection("jdbc:h2:mem:c", "x"), 1), "ann", null))
                    .isInstanceOf(Conflict.class)
                    .hasMessage("bob saved version 2 of connection Dw after you opened version 1");
            definitions.delete("sales", "connection", "dw", 2, "ann");
            assertThat(definitions.catalog().all()).isEmpty();
            definitions.save(
                    new Change(
                            "Sales",
                            definitions.get("Sales", "connection", "Dw", 1).definition(),
                            0),
                    "ann",
                    null);
        }
        try (Home home = Home.open(directory)) {
            assertThat(home.definitions().versions("Sales", "connection", "Dw"))
                    .extracting(Version::deleted)
                    .containsExactly(false, true, false, false);
            assertThat(home.definitions().get("Sales", "connection", "Dw").definition())
                    .isEqualTo(connection("jdbc:h2:mem:a", "one"));
            assertThat(home.definitions().folders()).containsExactly("Sales");
        }
    }

    @Test
    void aSecretIsEncryptedAndStaysOnlyWithItsAddress() throws IOException {
        Definition real = connection("jdbc:postgresql://db/dw?password=canary-7Q&ssl=true", "canary-7Q");
        try (Home home = Home.open(directory)) {
            home.definitions().save(new Change("F", real, 0), "ann", null);
            Definition shown = ConnectionSecrets.masked(real);
            assertThat(shown).isEqualTo(connection("jdbc:postgresql://db/dw?password=********&ssl=true", Secrets.MASK));
            assertThat(home.definitions()
                            .save(new Change("F", shown, 1), "ann", null)
                            .definition())
                    .isEqualTo(real);
            assertThatThrownBy(() -> home.definitions()
                            .save(
                                    new Change("F", connection("jdbc:postgresql://other/dw", Secrets.MASK), 1),
                                    "eve",
                                    null))
                    .hasMessageContaining("Enter the password of connection Dw again");
            assertThat(home.secrets().mask("login canary-7Q failed")).isEqualTo("login ******** failed");
        }
        assertThat(Files.readString(directory.resolve("repository.mv.db"), ISO_8859_1))
                .doesNotContain("canary-7Q");
        Files.writeString(directory.resolve("secret.key"), "00".repeat(32));
        try (Home home = Home.open(directory)) {
            assertThatThrownBy(() -> home.definitions().catalog()).hasMessageContaining("put that key back");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "jdbc:oracle:thin:scott/canary-7Q@db:1521/x",
                "jdbc:sqlserver://db;password={canary;-7Q};user=a",
                "jdbc:mariadb://etl:canary@7Q@db/x",
                "jdbc:h2:mem:x;USER=a;PASSWORD=canary 7Q"
            })
    void passwordsInUrlsAreMasked(String url) {
        assertThat(UrlSecrets.mask(url)).contains(Secrets.MASK).doesNotContain("canary", "7Q");
    }

    @Test
    void aMisspeltSettingAndALaterSchemaAreRefused() throws IOException {
        try (Home home = Home.open(directory)) {
            home.database().run(sql -> sql.update("UPDATE repository_info SET schema_version = 99"));
        }
        assertThatThrownBy(() -> Home.open(directory)).hasMessageContaining("later release");
        Files.writeString(directory.resolve("penstock.properties"), "mail.form=x");
        assertThatThrownBy(() -> Home.open(directory)).hasMessageContaining("mail.from");
    }
}
