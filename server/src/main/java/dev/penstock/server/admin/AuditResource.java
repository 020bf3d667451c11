package dev.penstock.server.admin;

import dev.penstock.repository.account.AuditTrail;
import dev.penstock.server.Backend;
import dev.penstock.server.security.Roles;
import dev.penstock.server.web.Queries;
import jakarta.annotation.security.RolesAllowed;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The audit trail. */
@Path("audit")
@RequestScoped
public class AuditResource {
    @Inject
    Backend backend;

    @GET
    @RolesAllowed(Roles.ADMIN)
    public List<AuditTrail.AuditEvent> listAuditEvents(
            @QueryParam("search") @DefaultValue("") String search,
            @QueryParam("before") @Nullable Long before,
            @QueryParam("limit") @DefaultValue("100") int limit) {
        return backend.audit.before(Objects.requireNonNullElse(before, Long.MAX_VALUE), search, Queries.limit(limit));
    }
}
