package dev.penstock.server.design;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.penstock.server.TestServer;
import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Runs the Playwright tests of designer-web against the packaged server. */
class BrowserIT {
    @Test
    void theBrowserAppWorks() throws Exception {
        assumeTrue(System.getProperty("noui") == null, "Skipped: the server was built without the browser app");
        assumeTrue(
                Stream.of(System.getenv("PATH").split(File.pathSeparator))
                        .flatMap(folder -> Stream.of(Path.of(folder, "chromium"), Path.of(folder, "chromium-browser")))
                        .anyMatch(Files::isExecutable),
                "Skipped: the browser tests need chromium on the PATH");
        try (TestServer server =
                new TestServer(TestServer.newFolder(), Map.of("PENSTOCK_LIMIT_REQUESTS_PER_SECOND", "5000"))) {
            ProcessBuilder playwright = new ProcessBuilder("npm", "run", "--silent", "e2e")
                    .directory(TestServer.ROOT.resolve("designer-web").toFile())
                    .redirectErrorStream(true);
            playwright.environment().put("PENSTOCK_URL", server.url());
            playwright.environment().put("PENSTOCK_ADMIN_PASSWORD", TestServer.PASSWORD);
            Process process = playwright.start();
            String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            System.out.println(output);
            assertThat(process.waitFor()).as(output).isZero();
        }
    }
}
