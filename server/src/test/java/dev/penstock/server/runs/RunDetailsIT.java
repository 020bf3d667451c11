package dev.penstock.server.runs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.server.Api;
import dev.penstock.server.Jobs;
import dev.penstock.server.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class RunDetailsIT {
    private final TestServer server = TestServer.shared();
    private final Api admin = server.admin();

    @Test
    void aSavedVariableThatIsNamedLikeASecretIsNotShown() {
        admin.yaml("Kept", """
                kind: workflow
                name: wf
                variables: [{name: $$api_token, type: string, persistent: true}]
                tasks: [{kind: assignment, name: t, assignments: [{variable: $$api_token, expression: "'to' || 'psecret'"}]}]
                """).json();
        assertThat(admin.run("Kept", "wf").at("/run/status").asString()).isEqualTo("SUCCEEDED");
        assertThat(admin.get("/api/saved-values?folder=Kept").text())
                .contains("$$api_token")
                .doesNotContain("topsecret");
        admin.put("/api/saved-values", Map.of("owner", "Kept/wf", "name", "$$api_token", "value", "newsecret"))
                .json();
        for (String path : List.of("saved-values", "saved-values/history?owner=Kept/wf", "audit")) {
            assertThat(admin.get("/api/" + path).text()).doesNotContain("newsecret");
        }
    }

    @Test
    void aRecoveryAsksForTheParameterFileThatWasSent() {
        admin.yaml("Sent", Jobs.copy("$$name.csv", "sent-out.csv", 0)).json();
        Map<String, String> file = Map.of("parameterFileText", "[Global]\n$$name=sent\n");
        Map<String, String> start = new HashMap<>(Map.of("folder", "Sent", "workflow", "wf"));
        start.putAll(file);
        String recover =
                "/api/runs/" + admin.await(admin.post("/api/runs", start)).at("/run/id") + "/recover";
        server.file("sent.csv", "ID,DAY\n1,01/01/2020\n");
        assertThat(admin.post(recover, "{}").refused(400)).contains("send it again");
        assertThat(admin.await(admin.post(recover, file))
                        .at("/run/totals/inserted")
                        .asInt())
                .isOne();
    }

    @Test
    void anAlertRuleFollowsItsWorkflowToANewName() {
        admin.yaml("Watched", Jobs.WAIT).json();
        admin.put("/api/alerts/rules", List.of(Map.of("name", "r", "folder", "Watched", "workflow", "wait")))
                .json();
        admin.post("/api/design/rename/Watched/workflow/wait", Map.of("name", "linger"))
                .json();
        assertThat(admin.get("/api/alerts/rules").json().at("/0/workflow").asString())
                .isEqualTo("linger");
        admin.put("/api/alerts/rules", "[]").json();
    }

    @Test
    void aFileSourceTellsItsSize() throws IOException {
        Path file = server.file("sized.csv", "ID,DAY\n1,01/01/2020\n");
        admin.yaml("Sized", Jobs.copy("sized.csv", "sized-out.csv", 0)).json();
        JsonNode source = admin.run("Sized", "wf")
                .at("/tasks/1/steps")
                .valueStream()
                .filter(step -> step.get("role").asString().equals("SOURCE"))
                .findFirst()
                .orElseThrow();
        assertThat(source.at("/counts/EXPECTED_BYTES").asLong()).isEqualTo(Files.size(file));
    }
}
