package dev.penstock.server.boot;

import dev.penstock.repository.account.Account;
import dev.penstock.repository.account.Role;
import dev.penstock.repository.secret.Secrets;
import dev.penstock.server.Backend;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gives a new home its admin and the examples. */
final class FirstStart {
    private static final String ADMIN = "admin";

    private FirstStart() {}

    static void prepare(Backend backend, @Nullable Path examples, PrintWriter out) {
        if (!backend.accounts.all().isEmpty()) {
            return;
        }
        if (examples != null && Files.isDirectory(examples)) {
            Examples.load(backend.home, examples, ADMIN);
        }
        String given = Objects.requireNonNullElse(System.getenv("PENSTOCK_ADMIN_PASSWORD"), "");
        String password = given.isEmpty() ? Secrets.randomText(10) : given;
        backend.accounts.save(new Account(ADMIN, Role.ADMIN, false), password);
        out.println(
                given.isEmpty()
                        ? "Log in as admin with the password " + password + " (it is shown only this once)"
                        : "Log in as admin with the password in PENSTOCK_ADMIN_PASSWORD");
    }
}
