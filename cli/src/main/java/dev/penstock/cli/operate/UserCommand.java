package dev.penstock.cli.operate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.penstock.cli.remote.ServerClient;
import dev.penstock.repository.Home;
import dev.penstock.repository.account.Account;
import dev.penstock.repository.account.Accounts;
import dev.penstock.repository.account.AuditTrail;
import dev.penstock.repository.account.Role;
import dev.penstock.repository.rights.Access;
import java.io.BufferedReader;
import java.io.Console;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Map;
import java.util.Objects;
import picocli.CommandLine;

/** The way back in for an admin who has lost their password, and a way to make users from a script. */
@CommandLine.Command(
        name = "user",
        description = "Add a user, or set their password, which is read from the terminal or standard input.")
public final class UserCommand extends Operation {
    @CommandLine.Parameters(paramLabel = "NAME")
    String name = "";

    @CommandLine.Option(
            names = "--role",
            paramLabel = "ROLE",
            required = true,
            description = "VIEWER, OPERATOR, DESIGNER or ADMIN.")
    Role role = Role.VIEWER;

    @Override
    public Integer call() throws IOException {
        String password = password();
        Accounts.requireStrong(password);
        ServerClient client = server.find().orElse(null);
        if (client != null) {
            client.call(
                    "PUT",
                    ServerClient.path("users/{}", name),
                    Map.of("role", role, "password", password),
                    Account.class);
        } else {
            try (Home home = server.openHome()) {
                new Accounts(home.database()).save(new Account(name, role, false), password);
                new AuditTrail(home.database())
                        .add(Access.OWNER, "save user", "users/" + name + ": " + role + ", new password", 200);
            }
        }
        say("Saved " + name + " as " + role);
        return 0;
    }

    private static String password() throws IOException {
        Console console = System.console();
        return console != null
                ? String.valueOf(Objects.requireNonNullElse(console.readPassword("New password: "), new char[0]))
                : Objects.requireNonNullElse(
                        new BufferedReader(new InputStreamReader(System.in, UTF_8)).readLine(), "");
    }
}
