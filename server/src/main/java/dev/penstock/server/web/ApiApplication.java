package dev.penstock.server.web;

import dev.penstock.server.security.Roles;
import jakarta.annotation.security.DeclareRoles;
import jakarta.ws.rs.ApplicationPath;
import jakarta.ws.rs.core.Application;
import java.util.Map;

/** The REST API. Every class of the WAR with a Path is a resource of it. */
@ApplicationPath("api")
@DeclareRoles({Roles.VIEWER, Roles.OPERATOR, Roles.DESIGNER, Roles.ADMIN})
public class ApiApplication extends Application {
    private static volatile boolean deployed;

    public static boolean deployed() {
        return deployed;
    }

    static void setDeployed(boolean now) {
        deployed = now;
    }

    @Override
    public Map<String, Object> getProperties() {
        return Map.of(
                "jersey.config.jsonFeature",
                "none",
                // With a buffer, a stream of events would be held back until it filled.
                "jersey.config.server.contentLength.buffer",
                0,
                "jersey.config.server.wadl.disableWadl",
                true,
                "jersey.config.beanValidation.disable.server",
                true,
                "jersey.config.server.response.setStatusOverSendError",
                true);
    }
}
