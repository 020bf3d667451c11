package dev.penstock.server.admin;

import dev.penstock.repository.account.Account;
import dev.penstock.repository.account.Accounts;
import dev.penstock.repository.account.Role;
import dev.penstock.server.Backend;
import dev.penstock.server.security.Caller;
import dev.penstock.server.security.Roles;
import jakarta.annotation.security.RolesAllowed;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The users. */
@Path("users")
@RequestScoped
public class UserResource {
    /** @param password needed for a new user; a new one ends the user's logins */
    public record UserChange(
            Role role, boolean disabled, @Nullable String password) {}

    @Inject
    Backend backend;

    @Inject
    Caller caller;

    @GET
    @RolesAllowed(Roles.ADMIN)
    public List<Account> listUsers() {
        return backend.accounts.all();
    }

    @PUT
    @Path("{name}")
    @RolesAllowed(Roles.ADMIN)
    public Account saveUser(@PathParam("name") String name, UserChange change) {
        String password = change.password();
        if (password != null) {
            Accounts.requireStrong(password);
        }
        caller.note(
                change.role() + (change.disabled() ? ", disabled" : "") + (password == null ? "" : ", new password"));
        backend.accounts.save(new Account(name, change.role(), change.disabled()), password);
        if (password != null || change.disabled()) {
            backend.logins.closeAll(name);
        }
        return backend.accounts.get(name);
    }

    @DELETE
    @Path("{name}")
    @RolesAllowed(Roles.ADMIN)
    public void deleteUser(@PathParam("name") String name) {
        backend.accounts.delete(name);
        backend.logins.closeAll(name);
        backend.rights.change(rights -> rights.without(name));
    }
}
