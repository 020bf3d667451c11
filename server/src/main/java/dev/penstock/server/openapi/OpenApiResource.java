package dev.penstock.server.openapi;

import static java.util.Objects.requireNonNull;

import dev.penstock.server.security.Roles;
import jakarta.annotation.security.RolesAllowed;
import jakarta.enterprise.context.RequestScoped;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import java.io.InputStream;

/** The API's own description. */
@Path("openapi.json")
@RequestScoped
public class OpenApiResource {
    @GET
    @Produces("application/json")
    @RolesAllowed(Roles.VIEWER)
    public InputStream getOpenApi() {
        return requireNonNull(OpenApiResource.class.getResourceAsStream("/" + OpenApi.FILE));
    }
}
