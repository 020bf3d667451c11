package dev.penstock.server.security;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.repository.account.Role;
import dev.penstock.server.Api;
import dev.penstock.server.TestServer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ConnectionRightsIT {
    private static final String SQL =
            "{kind: workflow, name: wf, tasks: [{kind: sql, name: t, connection: %s, sql: SELECT 1}]}";

    private final TestServer server = TestServer.shared();
    private final Api admin = server.admin();
    private final Api designer = server.as(Role.DESIGNER);

    @AfterEach
    void takeBack() {
        admin.put("/api/rights", "{}").json();
    }

    private void connection(String folder, String name, String... designersRights) {
        admin.yaml(folder, "{kind: connection, name: " + name + ", url: 'jdbc:h2:mem:" + folder + "'}")
                .json();
        admin.put(
                        "/api/rights",
                        Map.of(
                                "rules",
                                List.of(Map.of(
                                        "folder",
                                        folder,
                                        "connection",
                                        name,
                                        "user",
                                        "designer",
                                        "rights",
                                        designersRights))))
                .json();
    }

    @Test
    void aClosedConnectionIsRefusedAndNeverReplacedByItsNamesake() {
        connection("Dev", "dw");
        connection("Prod", "dw");
        admin.yaml("Prod", SQL.formatted("dw")).json();
        String refusal = "no EXECUTE right on connection dw in folder Prod";
        assertThat(designer.run("Prod", "wf").at("/run/error").asString()).contains(refusal);
        assertThat(designer.get("/api/design/databases/Prod/dw/schemas").refused(403))
                .contains(refusal);
        assertThat(designer.yaml("Prod", SQL.formatted("dw")).refused(403)).contains(refusal);
    }

    @Test
    void testingAConnectionIsUsingIt() {
        connection("Tested", "tested", "WRITE");
        designer.post(
                        "/api/design/databases/test",
                        Map.of(
                                "folder",
                                "Tested",
                                "definition",
                                Map.of("kind", "connection", "name", "tested", "url", "jdbc:h2:mem:Tested")))
                .refused(403);
    }

    @Test
    void rulesFollowARename() {
        connection("Renamed", "before");
        admin.post("/api/design/rename/Renamed/connection/before", Map.of("name", "after"))
                .json();
        designer.get("/api/definitions/Renamed/connection/after").refused(403);
        assertThat(admin.get("/api/rights").text()).contains("after").doesNotContain("before");
    }

    @Test
    void aScheduleLendsNoRightsToTheAuthorOfAPartOfIt() {
        connection("Lent", "wages");
        designer.yaml("Lent", """
                kind: worklet
                name: part
                tasks: [{kind: sql, name: t, connection: $$which, sql: SELECT 1}]
                variables: [{name: $$which, type: string, value: wages}]
                """).json();
        admin.yaml(
                        "Lent",
                        "{kind: workflow, name: wf, schedule: {every: 1s, runs: 1}, tasks: [{kind: worklet, name: part}]}")
                .json();
        String failed = "/api/runs?folder=Lent&status=FAILED&status=SUCCEEDED";
        TestServer.await("the scheduled run", () -> !admin.get(failed).json().isEmpty());
        assertThat(admin.get(failed).text()).contains("designer has no EXECUTE right on connection wages");
        admin.delete("/api/definitions/Lent/workflow/wf").json();
    }
}
