package dev.penstock.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileServerTest {
    @Test
    void aWorkflowDownloadsAndLoadsThroughAConnection(@TempDir Path folder) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/api/rates.json", exchange -> {
            boolean known =
                    "Bearer open-sesame".equals(exchange.getRequestHeaders().getFirst("Authorization"));
            exchange.sendResponseHeaders(known ? 200 : 401, 0);
            exchange.getResponseBody().write("[{\"rate\": 1.25}]".getBytes(StandardCharsets.UTF_8));
            exchange.close();
        });
        server.start();
        Path job = Files.writeString(
                folder.resolve("job.yaml"), """
                {kind: connection, name: bank, url: "http://127.0.0.1:%d/api", password: open-sesame}
                ---
                {kind: source, name: rates, columns: [rate decimal]}
                ---
                {kind: target, name: out, file: out.csv, columns: [rate decimal]}
                ---
                {kind: mapping, name: m, steps: [{kind: source, name: rates}, {kind: target, name: out}], links: [rates -> out]}
                ---
                {kind: session, name: load, mapping: m, bindings: {rates: {connection: bank, file: rates.json}}}
                ---
                kind: workflow
                name: daily
                tasks:
                  - {kind: file, name: keep, from: rates.json, fromConnection: bank, to: kept/}
                  - {kind: session, name: load}
                """.formatted(server.getAddress().getPort()));
        try {
            Call.of("run", job, "--workflow", "daily", "--home", folder.resolve("home"))
                    .exits(0);
        } finally {
            server.stop(0);
        }
        assertThat(folder.resolve("kept/rates.json")).hasContent("[{\"rate\": 1.25}]");
        assertThat(folder.resolve("out.csv")).hasContent("rate\n1.25\n");
    }
}
