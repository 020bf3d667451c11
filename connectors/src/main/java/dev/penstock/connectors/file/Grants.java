package dev.penstock.connectors.file;

import dev.penstock.expression.error.Failure;
import java.nio.file.Path;

/** What a run may touch. Each method returns, or throws a {@link Failure} that says what an admin must grant. */
public interface Grants {
    /** For the command line, whose user has their own rights. */
    Grants ALL = new Grants() {
        @Override
        public void path(Path real, boolean write) {}

        @Override
        public void host(String host) {}

        @Override
        public void command(String command) {}
    };

    /** @param real absolute, with every link and {@code ..} resolved */
    void path(Path real, boolean write);

    /** Asked for a URL that is no connection's, and for each redirect to another host. */
    void host(String host);

    void command(String command);
}
