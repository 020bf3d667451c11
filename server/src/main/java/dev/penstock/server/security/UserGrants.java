package dev.penstock.server.security;

import dev.penstock.model.Connection;
import dev.penstock.model.catalog.Folder;
import dev.penstock.repository.rights.Access;
import dev.penstock.repository.rights.Right;
import dev.penstock.service.run.Starter;
import java.nio.file.Path;

/**
 * What one user's run may touch: what the server allows, and only the connections that they may use.
 *
 * @param folder where the run's names are looked up
 */
public record UserGrants(ServerGrants server, Access access, Folder folder) implements Starter.ConnectionGrants {
    @Override
    public void path(Path real, boolean write) {
        server.path(real, write);
    }

    @Override
    public void host(String host) {
        server.host(host);
    }

    @Override
    public void command(String command) {
        server.command(command);
    }

    @Override
    public void connection(String name) {
        folder.locate(Connection.class, name).ifPresent(connection -> access.require(Right.EXECUTE, connection));
    }

    @Override
    public void url(String url) {
        server.connection(Connection.of("", url));
    }

    @Override
    public void secret(String reference) {
        server.secret(reference);
    }
}
