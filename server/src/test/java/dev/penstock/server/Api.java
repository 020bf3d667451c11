package dev.penstock.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.model.text.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** Calls the REST API as one user. A body is JSON: a string as it is, anything else as Jackson writes it. */
public record Api(String url, Map<String, String> headers) {
    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    public record Answer(int status, HttpHeaders headers, byte[] bytes) {
        public String text() {
            return new String(bytes, UTF_8);
        }

        /** Fails unless the call succeeded. */
        public JsonNode json() {
            assertThat(status).as(text()).isBetween(200, 299);
            return Json.MAPPER.readTree(bytes);
        }

        /** Fails unless the call was refused with this status. */
        public String refused(int expected) {
            assertThat(status).as(text()).isEqualTo(expected);
            return Json.MAPPER.readTree(bytes).get("message").asString();
        }
    }

    public Api logIn(String user, String password) {
        Answer answer = post("/api/login", Map.of("user", user, "password", password));
        answer.json();
        String cookie = answer.headers().firstValue("Set-Cookie").orElseThrow().replaceFirst(";.*", "");
        return new Api(url, Map.of("Cookie", cookie, "X-Requested-With", "penstock"));
    }

    public Answer get(String path) {
        return send("GET", path, null, null);
    }

    public Answer delete(String path) {
        return send("DELETE", path, null, null);
    }

    public Answer post(String path, Object body) {
        return send("POST", path, "application/json", json(body));
    }

    public Answer put(String path, Object body) {
        return send("PUT", path, "application/json", json(body));
    }

    /** Saves definitions in a folder. */
    public Answer yaml(String folder, String text) {
        return send("POST", "/api/definitions/yaml?folder=" + folder, "application/yaml", text.getBytes(UTF_8));
    }

    /** Starts a workflow and gives the run once it has ended. */
    public JsonNode run(String folder, String workflow) {
        return await(post("/api/runs", Map.of("folder", folder, "workflow", workflow)));
    }

    public JsonNode await(Answer started) {
        String path = "/api/runs/" + started.json().at("/run/id").asLong();
        TestServer.await(
                path, () -> !get(path).json().at("/run/status").asString().equals("RUNNING"));
        return get(path).json();
    }

    private static byte[] json(Object body) {
        return body instanceof String text ? text.getBytes(UTF_8) : Json.MAPPER.writeValueAsBytes(body);
    }

    public Answer send(String method, String path, String type, byte[] body) {
        HttpResponse<InputStream> response = open(method, path, type, body);
        try (InputStream in = response.body()) {
            return new Answer(response.statusCode(), response.headers(), in.readAllBytes());
        } catch (IOException cause) {
            throw new UncheckedIOException(cause);
        }
    }

    /** For an answer that does not end. */
    public HttpResponse<InputStream> open(String method, String path, String type, byte[] body) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url + path))
                .timeout(Duration.ofMinutes(2))
                .method(
                        method,
                        body == null
                                ? HttpRequest.BodyPublishers.noBody()
                                : HttpRequest.BodyPublishers.ofByteArray(body));
        headers.forEach(request::header);
        if (type != null) {
            request.header("Content-Type", type);
        }
        return CLIENT.sendAsync(request.build(), HttpResponse.BodyHandlers.ofInputStream())
                .join();
    }
}
