package dev.penstock.server.security;

import dev.penstock.repository.Setting;
import dev.penstock.repository.rights.Denied;
import dev.penstock.server.Backend;
import jakarta.annotation.Priority;
import jakarta.annotation.security.PermitAll;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.ClientErrorException;
import jakarta.ws.rs.Priorities;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerRequestFilter;
import jakarta.ws.rs.container.ResourceInfo;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.ext.Provider;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.lang.reflect.Method;
import java.util.stream.Stream;

/** Holds each request to its method's role and to the size limit. A method that names no role is for nobody. */
@Provider
@Priority(Priorities.AUTHENTICATION - 1)
@SuppressWarnings("NullAway.Init")
public class Guard implements ContainerRequestFilter {
    private static final int ANONYMOUS_BYTES = 4096;

    @Context
    ResourceInfo resource;

    @Override
    public void filter(ContainerRequestContext request) throws IOException {
        Method method = resource.getResourceMethod();
        boolean open = method.isAnnotationPresent(PermitAll.class);
        RolesAllowed roles = method.getAnnotation(RolesAllowed.class);
        if (!open
                && (roles == null || Stream.of(roles.value()).noneMatch(request.getSecurityContext()::isUserInRole))) {
            throw new Denied(
                    roles == null ? "Nobody may do this" : "This needs the role " + String.join(" or ", roles.value()));
        }
        int megabytes = Backend.get().home.settings().number(Setting.LIMIT_UPLOAD_MEGABYTES);
        int most = open ? ANONYMOUS_BYTES : (int) Math.min(Integer.MAX_VALUE - 16, (long) megabytes << 20);
        String declared = request.getHeaderString("Content-Length");
        byte[] body = declared != null && Long.parseLong(declared) > most
                ? null
                : request.getEntityStream().readNBytes(most + 1);
        if (body == null || body.length > most) {
            throw new ClientErrorException(
                    "The request is larger than "
                            + (open ? ANONYMOUS_BYTES + " bytes" : megabytes + " MB (limit.upload.megabytes)"),
                    413);
        }
        request.setEntityStream(new ByteArrayInputStream(body));
    }
}
