package dev.penstock.model.step;

import com.fasterxml.jackson.annotation.JsonCreator;
import dev.penstock.model.Names;
import dev.penstock.model.OneLine;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A port to order rows by. In YAML it is {@code NAME} or {@code NAME desc}. */
public record SortKey(String port, boolean descending) implements OneLine {
    private static final Pattern LINE = Pattern.compile(Names.WRITTEN + "(?: +(?i:asc|(desc)))?");

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static SortKey parse(String line) {
        Matcher parts = LINE.matcher(line.strip());
        if (!parts.matches()) {
            throw new IllegalArgumentException("'" + line + "' is not a sort key; write NAME or NAME desc");
        }
        return new SortKey(Names.unquote(parts.group(1)), parts.group(2) != null);
    }

    static List<String> ports(List<SortKey> keys) {
        return keys.stream().map(SortKey::port).toList();
    }

    @Override
    public String line() {
        return Names.quote(port) + (descending ? " desc" : "");
    }
}
