package dev.penstock.server.security;

import dev.penstock.repository.Missing;
import dev.penstock.repository.account.Tokens;
import dev.penstock.repository.rights.Access;
import dev.penstock.repository.rights.Denied;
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
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** API tokens. Users manage their own, and admins anyone's. */
@Path("tokens")
@RequestScoped
public class TokenResource {
    /** @param user whom it acts as; only an admin may name another than themselves */
    public record NewToken(
            String label,
            @Nullable Instant expires,
            @Nullable String user) {}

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
        String user = Objects.requireNonNullElse(wanted.user(), caller.name());
        caller.note(wanted.label() + ", for " + user);
        if (!user.equalsIgnoreCase(caller.name()) && !caller.access().admin()) {
            throw new Denied("Only an admin may make a token for another user");
        }
        return backend.tokens.issue(backend.accounts.get(user).name(), wanted.label(), wanted.expires());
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
