package dev.penstock.server.security;

import dev.penstock.server.Backend;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerResponseContext;
import jakarta.ws.rs.container.ContainerResponseFilter;
import jakarta.ws.rs.container.ResourceInfo;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.ext.Provider;
import java.lang.reflect.Method;
import java.security.Principal;
import java.util.Locale;
import java.util.Set;

/** Puts every request that may change something, and every one that was denied, in the audit trail. */
@Provider
@SuppressWarnings("NullAway.Init")
public class Auditor implements ContainerResponseFilter {
    static final String USER = "penstock.audit.user";
    static final String NOTE = "penstock.audit.note";

    @Context
    ResourceInfo resource;

    @Override
    public void filter(ContainerRequestContext request, ContainerResponseContext response) {
        Method method = resource.getResourceMethod();
        Principal principal = request.getSecurityContext().getUserPrincipal();
        Object user = principal == null ? request.getProperty(USER) : principal.getName();
        Object note = request.getProperty(NOTE);
        // Throttled requests could otherwise fill the trail without a login.
        if (method == null || user == null || response.getStatus() == 429) {
            return;
        }
        boolean reads = Set.of("GET", "HEAD", "OPTIONS").contains(request.getMethod())
                || method.isAnnotationPresent(ChangesNothing.class);
        if (!reads || note != null || response.getStatus() == 403) {
            Backend backend = Backend.get();
            backend.audit.add(
                    user.toString(),
                    method.getName().replaceAll("[A-Z]", " $0").toLowerCase(Locale.ROOT),
                    backend.home.secrets().mask(request.getUriInfo().getPath() + (note == null ? "" : ": " + note)),
                    response.getStatus());
        }
    }
}
