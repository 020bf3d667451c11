package dev.penstock.server.boot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.model.text.Json;
import dev.penstock.repository.Folders;
import dev.penstock.repository.Home;
import dev.penstock.repository.account.Role;
import dev.penstock.server.Api;
import dev.penstock.server.Jobs;
import dev.penstock.server.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/**
 * Every release must open the homes that earlier ones wrote. Each file under homes/ holds one, with what its server
 * answered. Those files never change; a release adds its own by running this test with -Dfixture=VERSION.
 */
class ReleasedHomesIT {
    private static final Path HOMES = Path.of("src/test/homes");
    private static final List<String> ASKED = List.of(
            "folders",
            "definitions",
            "users",
            "rights",
            "grants",
            "alerts",
            "alerts/rules",
            "tokens",
            "saved-values",
            "saved-values/history?owner=Kept/wf/s",
            "runs",
            "runs/1",
            "runs/1/log",
            "runs/1/rejects",
            "runs/2",
            "audit",
            "definitions/Kept/mapping/m?version=1");

    @BeforeAll
    static void writeIfAsked() throws IOException {
        String version = System.getProperty("fixture");
        if (version != null) {
            write(HOMES.resolve(version + ".zip"));
        }
    }

    static List<Path> homes() throws IOException {
        try (Stream<Path> files = Files.list(HOMES)) {
            return files.sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("homes")
    void itOpensWholeAndItsWorkGoesOn(Path fixture) throws IOException {
        Path home = TestServer.newFolder();
        try (ZipInputStream zip = new ZipInputStream(Files.newInputStream(fixture))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                Files.createDirectories(home.resolve(entry.getName()).getParent());
                Files.copy(zip, home.resolve(entry.getName()));
            }
        }
        JsonNode kept = Json.MAPPER.readTree(home.resolve("answers.json"));
        Path restored = TestServer.newFolder();
        TestServer.cli(
                restored,
                0,
                "restore",
                home.resolve("backup.zip").toString(),
                "--key",
                home.resolve("secret.key").toString());
        requireWithin(
                kept.at("/answers/runs"),
                Json.MAPPER.readTree(TestServer.cli(restored, 0, "runs", "--json")),
                "the backup's runs");

        String forever = "999999";
        try (TestServer server = new TestServer(
                home,
                Map.of(
                        "PENSTOCK_RETENTION_RUN_DAYS",
                        forever,
                        "PENSTOCK_RETENTION_LOG_DAYS",
                        forever,
                        "PENSTOCK_RETENTION_AUDIT_DAYS",
                        forever))) {
            Api admin = new Api(
                    server.url(),
                    Map.of("Authorization", "Bearer " + kept.get("token").asString()));
            kept.get("answers")
                    .forEachEntry((path, answer) ->
                            requireWithin(answer, admin.get("/api/" + path).json(), path));

            Api operator = server.anonymous().logIn("operator", TestServer.PASSWORD);
            server.file("in.csv", "ID,DAY\n9,09/09/2020\n");
            JsonNode recovered = operator.await(operator.post("/api/runs/2/recover", "{}"));
            assertThat(recovered.get("tasks").findValuesAsString("skipped")).containsExactly("true", "false");
            assertThat(server.read("out.csv")).contains("9,2020-09-09");
            assertThat(operator.await(operator.post("/api/runs/1/replay", "{}"))
                            .at("/run/totals/inserted")
                            .asInt())
                    .isEqualTo(1);
        }
        try (Home opened = Home.open(home)) {
            assertThat(opened.definitions().get("Kept", "connection", "db").definition())
                    .hasFieldOrPropertyWithValue("password", "kept-secret");
        }
    }

    /** A later release may add properties, and may word a problem otherwise. */
    private static void requireWithin(JsonNode old, JsonNode now, String place) {
        if (old.isObject()) {
            old.properties().stream()
                    .filter(property -> !property.getKey().equals("problems"))
                    .forEach(property -> requireWithin(
                            property.getValue(), now.path(property.getKey()), place + "." + property.getKey()));
        } else if (old.isArray()) {
            assertThat(now.size()).as(place).isEqualTo(old.size());
            IntStream.range(0, old.size()).forEach(i -> requireWithin(old.get(i), now.get(i), place + "[" + i + "]"));
        } else {
            assertThat(now).as(place).isEqualTo(old);
        }
    }

    /** The history holds the home's path, so that is a neutral one. */
    private static void write(Path fixture) throws IOException {
        Path home = Files.createTempDirectory("penstock");
        try (TestServer server = new TestServer(home, Map.of())) {
            Api admin = server.admin();
            String token = admin.post("/api/tokens", Map.of("label", "fixture"))
                    .json()
                    .get("secret")
                    .asString();
            work(server, admin, server.as(Role.OPERATOR));
            Files.write(home.resolve("backup.zip"), admin.get("/api/backup").bytes());
            Map<String, JsonNode> answers = new LinkedHashMap<>();
            Stream.concat(
                            ASKED.stream(),
                            admin.get("/api/definitions")
                                    .json()
                                    .valueStream()
                                    .map(each ->
                                            "definitions/" + each.get("folder").asString() + "/"
                                                    + each.get("kind").asString() + "/"
                                                    + each.get("name").asString()))
                    .forEach(path -> answers.put(path, admin.get("/api/" + path).json()));
            Json.MAPPER.writeValue(home.resolve("answers.json"), Map.of("token", token, "answers", answers));
        }
        Stream.of("payara", "files/examples").map(home::resolve).forEach(Folders::delete);
        Files.createDirectories(HOMES);
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(fixture));
                Stream<Path> files = Files.walk(home)) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                zip.putNextEntry(new ZipEntry(home.relativize(file).toString()));
                Files.copy(file, zip);
            }
        }
        Folders.delete(home);
    }

    private static void work(TestServer server, Api admin, Api operator) {
        admin.yaml("Kept", Jobs.copy("in.csv", "out.csv", 1).replace("ID <> 0", "ID > 0"))
                .json();
        admin.yaml(
                        "Kept",
                        Jobs.copy("in.csv", "out.csv", 1)
                                + "---\n{kind: connection, name: db, url: 'jdbc:h2:mem:x', password: kept-secret}")
                .json();
        admin.put("/api/grants", Map.of("hosts", List.of("*.example.com"))).json();
        admin.put("/api/alerts/rules", List.of(Map.of("name", "all", "onFailure", true)))
                .json();
        admin.put("/api/rights", """
                {"groups": [{"name": "night", "role": "OPERATOR", "members": ["operator"]}],
                 "rules": [{"folder": "Kept", "group": "night", "rights": ["EXECUTE"]}]}""").json();
        server.file("in.csv", "ID,DAY\n4,01/01/2020\n5,x\n");
        operator.run("Kept", "wf");
        operator.put("/api/runs/1/rejects/1", Map.of("values", Map.of("DAY", "05/05/2020")))
                .json();
        operator.put("/api/saved-values", Map.of("owner", "Kept/wf/s", "name", "$$LAST", "value", "2"))
                .json();
        server.file("in.csv", "ID,DAY\n6,x\n7,x\n");
        assertThat(operator.run("Kept", "wf").at("/run/status").asString()).isEqualTo("FAILED");
    }
}
