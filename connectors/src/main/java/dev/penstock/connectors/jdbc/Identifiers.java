package dev.penstock.connectors.jdbc;

import dev.penstock.expression.error.Failure;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** How a database spells names. A name means what it would unquoted, but is always quoted, so reserved words work. */
public record Identifiers(String quote, boolean upper, boolean lower) {
    private static final Pattern PLAIN = Pattern.compile("[A-Za-z_][\\w$#]*");
    private static final Pattern PART =
            Pattern.compile("\\G\\s*(\"(?:[^\"]|\"\")++\"|`[^`]++`|\\[[^]]++]|[^.]*)\\s*(?:\\.|$)");

    public static Identifiers of(SqlClient client) throws SQLException {
        DatabaseMetaData about = client.connection().getMetaData();
        return new Identifiers(
                about.getIdentifierQuoteString().strip(),
                about.storesUpperCaseIdentifiers(),
                about.storesLowerCaseIdentifiers());
    }

    /** The parts of {@code schema.table}, each with its quotes if it has any. */
    public static List<String> parts(String written) {
        return PART.matcher(written)
                .results()
                .map(part -> part.group(1).strip())
                .filter(part -> !part.isEmpty())
                .toList();
    }

    public static boolean isPlain(String name) {
        return PLAIN.matcher(name).matches();
    }

    public static boolean isQuoted(String part) {
        return part.length() > 2 && "\"`[".indexOf(part.charAt(0)) >= 0;
    }

    public static String unquoted(String part) {
        return isQuoted(part) ? part.substring(1, part.length() - 1).replace("\"\"", "\"") : part;
    }

    /** The table's own name in {@code schema.table}, in lower case. */
    public static String simpleName(String written) {
        List<String> parts = parts(written);
        return parts.isEmpty() ? "" : unquoted(parts.getLast()).toLowerCase(Locale.ROOT);
    }

    /** The name as the database would store it. One that cannot stand unquoted keeps its case. */
    public String stored(String name) {
        if (!isPlain(name)) {
            return name;
        }
        return upper ? name.toUpperCase(Locale.ROOT) : lower ? name.toLowerCase(Locale.ROOT) : name;
    }

    /** The reverse of {@link #stored}: what to write in a definition to mean this name. */
    public String written(String stored) {
        return isPlain(stored) && stored(stored).equals(stored) ? stored : '"' + stored.replace("\"", "\"\"") + '"';
    }

    public List<String> storedParts(String written) {
        return parts(written).stream()
                .map(part -> isQuoted(part) ? unquoted(part) : stored(part))
                .toList();
    }

    public String quoted(String stored) {
        if (quote.isEmpty() && !isPlain(stored)) {
            throw Failure.user("This database cannot quote the name " + stored);
        }
        return quote.isEmpty() ? stored : quote + stored.replace(quote, quote + quote) + quote;
    }

    public String quoted(List<String> storedParts) {
        return storedParts.stream().map(this::quoted).collect(Collectors.joining("."));
    }
}
