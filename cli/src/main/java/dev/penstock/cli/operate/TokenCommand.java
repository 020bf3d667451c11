package dev.penstock.cli.operate;

import dev.penstock.repository.account.Tokens;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** Makes an API token for a script. */
@CommandLine.Command(name = "token", description = "Print a new API token that acts as a user.")
public final class TokenCommand extends Operation {
    @CommandLine.Parameters(paramLabel = "USER")
    String user = "";

    @CommandLine.Option(names = "--label", paramLabel = "TEXT", required = true, description = "What it is for.")
    String label = "";

    @CommandLine.Option(names = "--days", paramLabel = "N", description = "When it expires. Default: never.")
    @Nullable
    Integer days;

    @Override
    public Integer call() {
        Map<String, Object> wanted = new HashMap<>(Map.of("user", user, "label", label));
        if (days != null) {
            wanted.put("expires", Instant.now().plus(Duration.ofDays(days)));
        }
        say(server.require()
                .call("POST", "tokens", wanted, Tokens.IssuedToken.class)
                .secret());
        return 0;
    }
}
