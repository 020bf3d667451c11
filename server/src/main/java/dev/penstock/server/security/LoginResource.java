package dev.penstock.server.security;

import dev.penstock.expression.error.Failure;
import dev.penstock.repository.Setting;
import dev.penstock.repository.account.Account;
import dev.penstock.repository.account.Accounts;
import dev.penstock.repository.account.Role;
import dev.penstock.repository.rights.Access;
import dev.penstock.repository.rights.Rights;
import dev.penstock.server.Backend;
import jakarta.annotation.security.PermitAll;
import jakarta.annotation.security.RolesAllowed;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.ws.rs.ClientErrorException;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Logging in and out, and one's own password. */
@Path("login")
@RequestScoped
public class LoginResource {
    public record Credentials(
            @Nullable String user, @Nullable String password) {}

    /** @param role the higher of their own and their groups' */
    public record Me(String name, Role role, List<String> groups) {}

    public record NewPassword(String current, String password) {}

    @Inject
    Backend backend;

    @Inject
    Caller caller;

    @Inject
    HttpServletRequest request;

    @POST
    @PermitAll
    public Me logIn(Credentials given, @Context HttpServletResponse response) {
        String user = Objects.requireNonNullElse(given.user(), "");
        // A name that is nobody's may be a password typed in the wrong field.
        request.setAttribute(
                Auditor.USER, backend.accounts.find(user).map(Account::name).orElse("(unknown)"));
        caller.note("from " + request.getRemoteAddr());
        Account account = backend.logins
                .verify(user, Objects.requireNonNullElse(given.password(), ""), request.getRemoteAddr())
                .orElseThrow(() -> new ClientErrorException("The user or the password is wrong", 401));
        setCookie(response, backend.logins.open(account.name()));
        return describe(Access.of(account, backend.rights.get()));
    }

    @GET
    @RolesAllowed(Roles.VIEWER)
    public Me whoAmI() {
        return describe(caller.access());
    }

    @DELETE
    @RolesAllowed(Roles.VIEWER)
    public void logOut(@Context HttpServletResponse response) {
        Gate.cookie(request).ifPresent(backend.logins::close);
        setCookie(response, "; Max-Age=0");
    }

    /** Ends their other logins. */
    @PUT
    @Path("password")
    @RolesAllowed(Roles.VIEWER)
    public void changePassword(NewPassword given, @Context HttpServletResponse response) {
        Accounts.requireStrong(given.password());
        Account account = backend.logins
                .verify(caller.name(), given.current(), request.getRemoteAddr())
                .orElseThrow(() -> Failure.user("The current password is wrong"));
        backend.accounts.save(account, given.password());
        backend.logins.closeAll(account.name());
        setCookie(response, backend.logins.open(account.name()));
    }

    private void setCookie(HttpServletResponse response, String value) {
        boolean secure = request.isSecure()
                || backend.home.settings().text(Setting.PUBLIC_URL).startsWith("https:");
        response.addHeader(
                "Set-Cookie",
                Gate.COOKIE + "=" + value + "; Path=/api; HttpOnly; SameSite=Strict" + (secure ? "; Secure" : ""));
    }

    private static Me describe(Access access) {
        return new Me(
                access.user(),
                access.role(),
                access.rights().groupsOf(access.user()).stream()
                        .map(Rights.UserGroup::name)
                        .toList());
    }
}
