package dev.penstock.server.definitions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.repository.account.Role;
import dev.penstock.server.Api;
import dev.penstock.server.TestServer;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ImportIT {
    private static final String WORKFLOW = "/api/definitions/Imported/workflow/wf_daily_sales";

    private final Api designer = TestServer.shared().as(Role.DESIGNER);

    private static Map<String, String> file(String name, byte[] content) {
        return Map.of("name", name, "content", Base64.getEncoder().encodeToString(content));
    }

    @Test
    void anExportIsSavedWholeOrNotAtAll() throws IOException {
        byte[] export = Files.readString(Path.of("../examples/powercenter/wf_daily_sales.xml"))
                .replace("NAME =\"Shop\"", "NAME =\"Imported\"")
                .getBytes(StandardCharsets.UTF_8);
        TestServer.shared()
                .as(Role.OPERATOR)
                .send("POST", "/api/import/xml", "application/xml", export)
                .refused(403);
        assertThat(designer.post(
                                "/api/import",
                                Map.of(
                                        "files",
                                        List.of(
                                                file("whole.xml", export),
                                                file("cut.xml", Arrays.copyOf(export, 900)))))
                        .refused(400))
                .contains("cut.xml", "cut short");
        assertThat(designer.send("POST", "/api/import/xml?dryRun=true", "application/xml", export)
                        .json()
                        .get("items"))
                .hasSize(6);
        designer.get(WORKFLOW).refused(404);

        assertThat(designer.post("/api/import", Map.of("files", List.of(file("whole.xml", export))))
                        .json()
                        .get("saved")
                        .asBoolean())
                .isTrue();
        assertThat(designer.get(WORKFLOW)
                        .json()
                        .at("/definition/schedule/disabled")
                        .asBoolean())
                .isTrue();
    }

    @Test
    void theCommandsGoThroughTheServerThatHoldsTheHome() throws IOException {
        TestServer server = TestServer.shared();
        Path export = server.file(
                "piped.xml",
                Files.readString(Path.of("../examples/powercenter/wf_daily_sales.xml"))
                        .replace("NAME =\"Shop\"", "NAME =\"Piped\""));
        assertThat(server.cli(0, "import", export.toString())).contains("Added 6", "schedule is disabled");
        assertThat(server.cli(0, "export", "--folder", "Piped")).contains("name: m_sales_by_region");
    }
}
