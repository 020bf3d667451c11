package dev.penstock.model;

import com.fasterxml.jackson.annotation.JsonCreator;
import dev.penstock.expression.Type;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A column of a source or target. In YAML it may be one line: {@code CUST_ID string(10) key}, or with {@code not null}.
 *
 * @param format the date format of a file's column, where it is not the file's
 */
public record Column(
        String name,
        Type type,
        boolean key,
        boolean notNull,
        @Nullable String format,
        @Nullable String description) implements OneLine {
    private static final Pattern LINE =
            Pattern.compile(Names.WRITTEN + " +" + Names.TYPE + "( +key)?( +not null)?", Pattern.CASE_INSENSITIVE);

    public static Column of(String name, Type type) {
        return new Column(name, type, false, false, null, null);
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static Column parse(String line) {
        Matcher parts = LINE.matcher(line.strip());
        if (!parts.matches()) {
            throw new IllegalArgumentException("'" + line + "' is not a column; write NAME TYPE [key] [not null]");
        }
        return new Column(
                Names.unquote(parts.group(1)),
                Type.parse(parts.group(2)),
                parts.group(3) != null,
                parts.group(4) != null,
                null,
                null);
    }

    @Override
    public @Nullable String line() {
        String line = Names.quote(name) + " " + type + (key ? " key" : "") + (notNull ? " not null" : "");
        return parse(line).equals(this) ? line : null;
    }
}
