package dev.penstock.server;

import dev.penstock.expression.error.Failure;
import dev.penstock.monitor.Monitor;
import dev.penstock.repository.Home;
import dev.penstock.repository.Setting;
import dev.penstock.repository.account.Accounts;
import dev.penstock.repository.account.AuditTrail;
import dev.penstock.repository.account.Tokens;
import dev.penstock.repository.rights.Access;
import dev.penstock.repository.rights.Granted;
import dev.penstock.repository.rights.Rights;
import dev.penstock.repository.state.Document;
import dev.penstock.server.security.Logins;
import dev.penstock.server.security.ServerGrants;
import java.time.Clock;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** Everything that the resources work on, made with plain constructors before the container starts. */
public final class Backend {
    private static volatile CompletableFuture<Backend> published = new CompletableFuture<>();

    public final Home home;
    public final Accounts accounts;
    public final Tokens tokens;
    public final AuditTrail audit;
    public final Document<Rights> rights;
    public final Document<Granted> granted;
    public final Logins logins;
    public final Monitor monitor;
    private volatile boolean ready;

    public Backend(Home home) {
        this.home = home;
        accounts = new Accounts(home.database());
        tokens = new Tokens(home.database());
        audit = new AuditTrail(home.database());
        rights = new Document<>(home.state(), "rights", Rights.class, Rights.NONE);
        granted = new Document<>(home.state(), "grants", Granted.class, Granted.NOTHING);
        logins = new Logins(
                accounts, Duration.ofMinutes(home.settings().number(Setting.LOGIN_IDLE_MINUTES)), Clock.systemUTC());
        monitor = new Monitor(home);
        // Reading the definitions teaches the home which secrets to mask.
        home.definitions().catalog();
    }

    public static void publish(CompletableFuture<Backend> coming) {
        published = coming;
    }

    /** Waits for it if the container was faster. */
    public static Backend get() {
        try {
            return published.join();
        } catch (CompletionException failed) {
            throw Failure.of(Objects.requireNonNullElse(failed.getCause(), failed));
        }
    }

    /** Empty for a user who is gone or disabled. */
    public Optional<Access> access(String user) {
        return accounts.find(user)
                .filter(account -> !account.disabled())
                .map(account -> Access.of(account, rights.get()));
    }

    public ServerGrants grants() {
        return new ServerGrants(home, granted::get);
    }

    public void start(String url, String localUrl) {
        ready = true;
    }

    /** False while it starts, and once it is told to end. */
    public boolean ready() {
        return ready;
    }

    public void close() {
        ready = false;
        home.close();
    }
}
