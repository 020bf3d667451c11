package dev.penstock.connectors.store;

import dev.penstock.expression.error.Failure;
import dev.penstock.model.Connection;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The stores of one run. Each is opened when it is first used, and only then is its library loaded. */
public final class Stores implements Closeable {
    private final LocalStore local;
    private final Consumer<String> hosts;
    private final Map<String, Store> remote = new HashMap<>();

    /** The guards throw for what may not be touched: a path and whether it is to be changed, and a host. */
    public Stores(BiConsumer<Path, Boolean> paths, Consumer<String> hosts) {
        local = new LocalStore(paths);
        this.hosts = hosts;
    }

    public static boolean isUrl(String path) {
        return path.regionMatches(true, 0, "http://", 0, 7) || path.regionMatches(true, 0, "https://", 0, 8);
    }

    public LocalStore local() {
        return local;
    }

    public synchronized Store of(@Nullable Connection connection, String path) throws IOException {
        if (connection == null) {
            if (path.startsWith("sftp://") || path.startsWith("s3://")) {
                throw Failure.user(
                        "A file on an SFTP or S3 server needs a connection, which holds the address and the login");
            }
            return isUrl(path) ? new HttpStore(null, hosts) : local;
        }
        Store store = remote.get(connection.name());
        if (store == null) {
            ServerAddress address = ServerAddress.of(connection);
            store = switch (address.uri().getRawAuthority() == null
                    ? ""
                    : String.valueOf(address.uri().getScheme())) {
                case "http", "https" -> new HttpStore(address, hosts);
                case "sftp" -> SftpStore.open(address, local);
                case "s3" -> S3Store.open(address);
                default ->
                    throw Failure.user("Connection " + connection.name()
                            + " is not to a file server: its url must start with sftp://, s3://, http:// or https://");
            };
            remote.put(connection.name(), store);
        }
        return store;
    }

    @Override
    public synchronized void close() throws IOException {
        for (Store store : remote.values()) {
            store.close();
        }
        remote.clear();
    }
}
