package dev.penstock.server.security;

import dev.penstock.repository.Missing;
import dev.penstock.repository.account.Tokens;
import dev.penstock.repository.rights.Access;
import dev.penstock.server.Backend;
import jakarta.annotation.security.RolesAllowed;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** API tokens. Users manage their own, and admins may revoke anyone's. */
@Path("tokens")
@RequestScoped
public class TokenResource {
    public record NewToken(String label, @Nullable Instant expires) {}

    @Inject
    Backend backend;

    @Inject
    Caller caller;

    @GET
    @RolesAllowed(Roles.VIEWER)
    public List<Tokens.Token> listTokens() {
        Access access = caller.access();
        return backend.tokens.all().stream()
                .filter(token -> access.admin() || token.user().equalsIgnoreCase(access.user()))
                .toList();
    }

    @POST
    @RolesAllowed(Roles.VIEWER)
    public Tokens.IssuedToken issueToken(NewToken wanted) {
        caller.note(wanted.label());
        return backend.tokens.issue(caller.name(), wanted.label(), wanted.expires());
    }

    @DELETE
    @Path("{id}")
    @RolesAllowed(Roles.VIEWER)
    public void revokeToken(@PathParam("id") String id) {
        if (listTokens().stream().noneMatch(token -> token.id().equals(id))) {
            throw new Missing("token " + id);
        }
        backend.tokens.revoke(id);
    }
}
