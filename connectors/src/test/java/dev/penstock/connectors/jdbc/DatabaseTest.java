package dev.penstock.connectors.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.connectors.database.TestDatabase;
import dev.penstock.model.Column;
import dev.penstock.model.Connection;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import java.util.jar.JarEntry;
import java.util.jar.JarInputStream;
import java.util.jar.JarOutputStream;
import org.h2.Driver;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DatabaseTest {
    @Test
    void aConnectIsTriedAgainUntilTheDatabaseAnswers() throws IOException {
        String url = TestDatabase.postgres().url();
        int port = URI.create(url.substring(5)).getPort();
        InetAddress loopback = InetAddress.getLoopbackAddress();
        try (ServerSocket door = new ServerSocket(0, 1, loopback)) {
            // It hangs up on the first caller, and puts the second through.
            Thread.ofVirtual().start(() -> {
                try {
                    door.accept().close();
                    Socket caller = door.accept();
                    Socket server = new Socket(loopback, port);
                    Thread.ofVirtual().start(() -> relay(caller, server));
                    relay(server, caller);
                } catch (IOException failed) {
                    throw new UncheckedIOException(failed);
                }
            });
            String through = url.replace(":" + port, ":" + door.getLocalPort()) + "&sslmode=disable";
            try (DatabaseBrowser browser =
                    new DatabaseBrowser(new Connection("DB", null, through, null, null, null, 60, null, 0))) {
                assertThat(browser.test()).startsWith("PostgreSQL");
            }
        }
    }

    private static void relay(Socket from, Socket to) {
        try (from;
                to) {
            from.getInputStream().transferTo(to.getOutputStream());
        } catch (IOException closed) {
            // One side has hung up.
        }
    }

    @Test
    void aDriverFromAFolderIsUsedWithTheGenericDialect(@TempDir Path folder) throws IOException {
        try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(folder.resolve("other.jar")));
                InputStream code = OtherDriver.class.getResourceAsStream("DatabaseTest$OtherDriver.class")) {
            jar.putNextEntry(new JarEntry("META-INF/services/java.sql.Driver"));
            jar.write(OtherDriver.class.getName().getBytes(UTF_8));
            jar.putNextEntry(new JarEntry(OtherDriver.class.getName().replace('.', '/') + ".class"));
            code.transferTo(jar);
        }
        try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(folder.resolve("h2.jar")));
                JarInputStream h2 = new JarInputStream(Driver.class
                        .getProtectionDomain()
                        .getCodeSource()
                        .getLocation()
                        .openStream())) {
            jar.setLevel(0);
            for (JarEntry entry = h2.getNextJarEntry(); entry != null; entry = h2.getNextJarEntry()) {
                if (entry.getName().startsWith("org/")) {
                    jar.putNextEntry(new JarEntry(entry.getName()));
                    h2.transferTo(jar);
                }
            }
        }
        try (DatabaseBrowser browser = new DatabaseBrowser(Connection.of("DB", "jdbc:other:mem:"))) {
            assertThatThrownBy(browser::test).hasMessageContaining("drivers folder");
            Drivers.addFolder(folder);
            browser.execute(
                    browser.createTableSql("T", List.of(Column.parse("V string"))) + "; INSERT INTO T VALUES ('a')");
            assertThat(browser.preview("t", 5).rows()).containsExactly(List.of("a"));
        }
    }

    /** H2 under another name. */
    public static final class OtherDriver extends Driver {
        @Override
        public boolean acceptsURL(String url) {
            return url.startsWith("jdbc:other:");
        }

        @Override
        public java.sql.Connection connect(String url, Properties properties) throws SQLException {
            return new Driver().connect(url.replace(":other:", ":h2:"), properties);
        }
    }
}
