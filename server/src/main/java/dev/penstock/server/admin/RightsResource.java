package dev.penstock.server.admin;

import dev.penstock.expression.error.Failure;
import dev.penstock.model.Names;
import dev.penstock.model.text.Json;
import dev.penstock.repository.rights.Rights;
import dev.penstock.server.Backend;
import dev.penstock.server.security.Caller;
import dev.penstock.server.security.Roles;
import jakarta.annotation.security.RolesAllowed;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import java.util.Optional;
import java.util.Set;

/** Groups, and the rules on folders and connections. */
@Path("rights")
@RequestScoped
public class RightsResource {
    @Inject
    Backend backend;

    @Inject
    Caller caller;

    @GET
    @RolesAllowed(Roles.ADMIN)
    public Rights getRights() {
        return backend.rights.get();
    }

    /** A misspelt folder would leave the real one open, so every name must exist. */
    @PUT
    @RolesAllowed(Roles.ADMIN)
    public Rights saveRights(Rights rights) {
        Names.repeated(rights.groups(), Rights.UserGroup::name)
                .forEach(name -> require(false, "only one group " + name));
        Set<String> groups =
                Names.index(rights.groups(), Rights.UserGroup::name).keySet();
        Set<String> folders =
                Names.index(backend.home.definitions().folders(), name -> name).keySet();
        rights.groups().forEach(group -> group.members().forEach(this::requireUser));
        for (Rights.Rule rule : rights.rules()) {
            if (!backend.rights.get().rules().contains(rule)) {
                require(folders.contains(rule.folder()), "a folder " + rule.folder());
                require(rule.group() == null || groups.contains(rule.group()), "a group " + rule.group());
                require(
                        rule.connection() == null
                                || backend.home
                                        .definitions()
                                        .find(rule.folder(), "connection", rule.connection())
                                        .isPresent(),
                        "a connection " + rule.connection() + " in folder " + rule.folder());
                Optional.ofNullable(rule.user()).ifPresent(this::requireUser);
            }
        }
        caller.note(Json.MAPPER.writeValueAsString(rights));
        return backend.rights.change(before -> rights);
    }

    private void requireUser(String name) {
        require(backend.accounts.find(name).isPresent(), "a user " + name);
    }

    private static void require(boolean holds, String what) {
        if (!holds) {
            throw Failure.user("These rights need " + what);
        }
    }
}
