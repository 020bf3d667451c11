package dev.penstock.cli.powercenter;

import static dev.penstock.cli.powercenter.Call.penstock;
import static dev.penstock.cli.powercenter.Xml.*;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ImportTest {
    private static final Path EXAMPLE = Path.of("../examples/powercenter/wf_daily_sales.xml");

    @TempDir
    Path dir;

    private Call importing(Object... arguments) {
        return penstock("import", "--home", dir.resolve("home"), List.of(arguments));
    }

    private String stored() {
        return penstock("export", "--home", dir.resolve("home")).succeeded().out();
    }

    @Test
    void anImportShowsItsChangesAndComesBackEqualFromYaml() throws IOException {
        assertThat(importing(EXAMPLE, "--dry-run").succeeded().out())
                .containsPattern("add +mapping +Shop/m_sales_by_region")
                .contains("Would add 6");
        assertThat(penstock("export", "--home", dir.resolve("home")).err()).contains("no definition");
        assertThat(importing(EXAMPLE).succeeded().out()).contains("Added 6", "schedule is disabled");
        assertThat(stored()).contains("every: 1d", "disabled: true");

        penstock("export", "--home", dir.resolve("home"), "--to", dir.resolve("git"))
                .succeeded();
        assertThat(importing(dir.resolve("git")).succeeded().out()).contains("Added 0, replaced 0, unchanged 6");

        Path workflow = dir.resolve("git/Shop/workflow/wf_daily_sales.yaml");
        Files.writeString(workflow, Files.readString(workflow).replace("disabled: true", "disabled: false"));
        assertThat(importing(workflow).out()).contains("unchanged 1");
        assertThat(importing(workflow, "--live-schedules").out()).contains("replaced 1");

        Path changed = Files.writeString(
                dir.resolve("changed"), Files.readString(EXAMPLE).replace("0.9, 1", "0.8, 1"));
        assertThat(importing(changed).out()).containsPattern("replace +mapping").contains("replaced 1, unchanged 5");
        assertThat(stored()).contains("0.8, 1").doesNotContain("disabled");
    }

    @Test
    void aBadFileIsRefusedAndNothingBesideItIsSaved() throws IOException {
        importing(Files.writeString(dir.resolve("first.xml"), export(folder("F", fileTarget("T", "A string 1")))))
                .succeeded();
        String before = stored();
        String whole = Files.readString(EXAMPLE);
        Path canary = Files.writeString(dir.resolve("canary.txt"), "canary-7Q");
        Map<String, String> refusals = Map.of(
                whole.substring(0, whole.length() / 2),
                "cut short",
                whole.replace("</POWERMART>", ""),
                "cut short",
                whole + whole,
                "damaged",
                "",
                "not a PowerCenter export",
                "a,b\n1,2\n",
                "not a PowerCenter export",
                "<html/>",
                "its root is <html>",
                "<!DOCTYPE POWERMART [<!ENTITY x SYSTEM \"" + canary.toUri() + "\">]><POWERMART>&x;</POWERMART>",
                "declares XML entities",
                "<!DOCTYPE POWERMART [<!ENTITY a \"aa\"><!ENTITY b \"&a;&a;\">]><POWERMART CREATION_DATE=\"&b;\"/>",
                "declares XML entities",
                whole.replace("UPPER(", "UPPER&nbsp;("),
                "nbsp",
                export(folder("F", fileTarget("OK", "A string 1"), fileTarget("N".repeat(300), "A string 1"))),
                "240");
        for (Map.Entry<String, String> bad : refusals.entrySet()) {
            Call refused = importing(EXAMPLE, Files.writeString(dir.resolve("bad.xml"), bad.getKey()));
            assertThat(refused.err()).contains(bad.getValue()).doesNotContain("canary-7Q");
            assertThat(refused.exit()).isEqualTo(2);
        }
        assertThat(stored()).isEqualTo(before);
    }

    @Test
    void theDtdIsNotRead() throws IOException {
        Path dtd = Files.writeString(dir.resolve("powrmart.dtd"), "not a DTD");
        importing(Files.writeString(
                        dir.resolve("e.xml"),
                        Files.readString(EXAMPLE)
                                .replace("powrmart.dtd", dtd.toUri().toString())))
                .succeeded();
    }

    @Test
    void theLaterOfTwoExportsWinsInEitherOrder() throws IOException {
        Path older = Files.writeString(
                dir.resolve("z.xml"),
                export(folder("F", fileTarget("T", "OLD string 1"))).replace("01/02/2025", "12/31/2024"));
        Path newer = Files.writeString(dir.resolve("a.xml"), export(folder("F", fileTarget("T", "NEW string 1"))));
        Call one = penstock("export", older, newer, older).succeeded();
        assertThat(one.out())
                .contains("NEW")
                .doesNotContain("OLD")
                .isEqualTo(penstock("export", newer, older).out());
        assertThat(one.err()).contains("replaces a different one");
    }

    @Test
    void namesCannotLeaveTheFolderOfAnExport() throws IOException {
        Path file = Files.writeString(dir.resolve("e.xml"), export(folder("..", fileTarget("../../T", "A string 1"))));
        penstock("export", file, "--to", dir.resolve("git")).succeeded();
        assertThat(dir.resolve("git/%2E%2E/target/%2E.%2F..%2FT.yaml")).exists();
    }
}
