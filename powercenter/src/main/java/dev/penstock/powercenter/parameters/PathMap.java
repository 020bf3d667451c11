package dev.penstock.powercenter.parameters;

import dev.penstock.expression.error.Failure;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns the paths of another machine into this one's, by their prefixes. */
public record PathMap(Map<String, String> prefixes) {
    public static final PathMap NONE = new PathMap(Map.of());

    private static final Pattern WINDOWS = Pattern.compile("(?s)([A-Za-z]:[\\\\/]|\\\\\\\\).*");

    public PathMap {
        prefixes = Map.copyOf(prefixes);
    }

    /** Reads {@code OLD=NEW}, or several of them with ";" between. */
    public static PathMap parse(String text) {
        Map<String, String> prefixes = new HashMap<>();
        for (String pair :
                Stream.of(text.split(";")).filter(each -> !each.isBlank()).toList()) {
            int equals = pair.indexOf('=');
            if (equals < 1) {
                throw Failure.user("'" + pair + "' does not remap a path; write OLD=NEW, as in C:\\data=/srv/data");
            }
            prefixes.put(
                    pair.substring(0, equals).strip(),
                    pair.substring(equals + 1).strip());
        }
        return new PathMap(prefixes);
    }

    /** Whether the path starts with a drive letter or names a Windows share. */
    public static boolean isWindows(String path) {
        return WINDOWS.matcher(path).matches();
    }

    /** Replaces the longest prefix of whole names that fits, in any case if it is of Windows. Backslashes turn to slashes. */
    public String apply(String path) {
        String plain = slashed(path);
        return prefixes.entrySet().stream()
                .filter(entry -> {
                    String old = folder(entry.getKey());
                    return (plain + "/").regionMatches(isWindows(path), 0, old + "/", 0, old.length() + 1);
                })
                .max(Comparator.comparing(entry -> folder(entry.getKey()).length()))
                .map(entry -> folder(entry.getValue())
                        + plain.substring(folder(entry.getKey()).length()))
                .orElse(plain);
    }

    private static String slashed(String path) {
        return path.replace('\\', '/').replaceAll("(?<=.)//+", "/");
    }

    private static String folder(String prefix) {
        return slashed(prefix).replaceFirst("/$", "");
    }
}
