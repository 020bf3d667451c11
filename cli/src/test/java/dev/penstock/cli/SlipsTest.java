package dev.penstock.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the command says to a newcomer's mistakes. */
class SlipsTest {
    @TempDir
    Path folder;

    private static String said(int status, String... arguments) {
        StringWriter said = new StringWriter();
        assertThat(Penstock.execute(new PrintWriter(said), new PrintWriter(said), arguments))
                .as(said::toString)
                .isEqualTo(status);
        return said.toString();
    }

    @Test
    void aMisspeltCommandGetsItsName() {
        assertThat(said(2, "rnu")).contains("There is no command rnu; did you mean run?");
    }

    @Test
    void aMissingFileIsNamedWithoutAJavaClass() {
        assertThat(said(2, "restore", "no.zip", "--home=" + folder))
                .contains("there is no no.zip")
                .doesNotContain("Exception");
    }

    @Test
    void aRunFromAnotherFolderFindsItsDatabaseAndWarnsOfAnEmptyColumn() throws IOException {
        Files.writeString(folder.resolve("in.csv"), "id,amount\n1,2\n");
        Path job = Files.writeString(folder.resolve("job.yaml"), """
        {kind: connection, name: db, url: 'jdbc:h2:./db'}
        ---
        {kind: source, name: a, file: in.csv, columns: [id bigint, amount bigint]}
        ---
        {kind: target, name: b, columns: [id bigint, amuont bigint]}
        ---
        {kind: mapping, name: m, steps: [{kind: source, name: a}, {kind: target, name: b}], links: [a -> b]}
        """);
        assertThat(said(0, "run", job.toString(), "--create-targets", "--home=" + folder.resolve("home")))
                .contains("inserted 1", "port amuont", "did you mean amount?");
        assertThat(folder.resolve("db.mv.db")).exists();
    }
}
