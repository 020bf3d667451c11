package dev.penstock.model.workflow;

import com.fasterxml.jackson.annotation.JsonCreator;
import dev.penstock.model.Names;
import dev.penstock.model.OneLine;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Lets one task follow another. In YAML: {@code Start -> s_load}, or {@code a -> b if CONDITION}. */
public record TaskLink(String from, String to, @Nullable String condition) implements OneLine {
    private static final Pattern LINE =
            Pattern.compile(Names.WRITTEN + " *-> *" + Names.WRITTEN + "(?: +if (.+))?", Pattern.DOTALL);

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static TaskLink parse(String line) {
        Matcher parts = LINE.matcher(line);
        if (!parts.matches()) {
            throw new IllegalArgumentException("'" + line + "' is not a link; write FROM -> TO [if CONDITION]");
        }
        return new TaskLink(Names.unquote(parts.group(1)), Names.unquote(parts.group(2)), parts.group(3));
    }

    @Override
    public @Nullable String line() {
        return "".equals(condition)
                ? null
                : Names.quote(from) + " -> " + Names.quote(to) + (condition == null ? "" : " if " + condition);
    }
}
