package dev.penstock.connectors.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.connectors.file.FileAccess;
import dev.penstock.connectors.file.FileBinding;
import dev.penstock.model.Connection;
import dev.penstock.model.file.Delimited;
import dev.penstock.model.file.FileOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.util.List;
import java.util.UUID;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.config.keys.writer.openssh.OpenSSHKeyPairResourceWriter;
import org.apache.sshd.common.file.virtualfs.VirtualFileSystemFactory;
import org.apache.sshd.common.keyprovider.KeyPairProvider;
import org.apache.sshd.server.SshServer;
import org.apache.sshd.sftp.server.SftpSubsystemFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SftpTest extends ServerContract {
    private static SshServer server;
    private static KeyPair hostKey;
    private static KeyPair userKey;
    private final String folder = UUID.randomUUID().toString();

    @TempDir
    static Path root;

    SftpTest() throws IOException {
        Files.createDirectory(root.resolve(folder));
    }

    @BeforeAll
    static void start() throws Exception {
        KeyPairGenerator keys = KeyPairGenerator.getInstance("EC");
        hostKey = keys.generateKeyPair();
        userKey = keys.generateKeyPair();
        server = SshServer.setUpDefaultServer();
        server.setHost("127.0.0.1");
        server.setKeyPairProvider(KeyPairProvider.wrap(hostKey));
        server.setPasswordAuthenticator((user, password, session) -> password.equals("open-sesame"));
        server.setPublickeyAuthenticator((user, key, session) -> KeyUtils.compareKeys(key, userKey.getPublic()));
        server.setSubsystemFactories(List.of(new SftpSubsystemFactory()));
        server.setFileSystemFactory(new VirtualFileSystemFactory(root));
        server.start();
    }

    @AfterAll
    static void stop() throws IOException {
        server.stop(true);
    }

    private Connection connection(String query, String password) {
        return Connection.of("partner", "")
                .with("sftp://127.0.0.1:" + server.getPort() + "/" + folder + query, "etl", password);
    }

    @Override
    Connection connection() {
        return connection("?hostKey=" + KeyUtils.getFingerPrint(hostKey.getPublic()), "open-sesame");
    }

    @Test
    void anUnknownHostKeyIsShownAndNotTrusted() {
        for (String query : List.of("", "?hostKey=" + KeyUtils.getFingerPrint(userKey.getPublic()))) {
            assertThatThrownBy(() -> new FileAccess().test(connection(query, "open-sesame")))
                    .hasMessageContaining("hostKey=" + KeyUtils.getFingerPrint(hostKey.getPublic()));
        }
    }

    @Test
    void aPrivateKeyLogsIn(@TempDir Path home) throws IOException {
        Path key = home.resolve("key");
        try (var out = Files.newOutputStream(key)) {
            OpenSSHKeyPairResourceWriter.INSTANCE.writePrivateKey(userKey, "", null, out);
        } catch (GeneralSecurityException cause) {
            throw new AssertionError(cause);
        }
        job.write(file("a.csv"), "1");
        Connection byKey =
                connection("?identity=" + key + "&hostKey=" + KeyUtils.getFingerPrint(hostKey.getPublic()), null);
        assertThat(job.read(new FileBinding("a.csv", Delimited.CSV, FileOptions.NONE, byKey)))
                .containsExactly("1");
    }
}
