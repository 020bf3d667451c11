package dev.penstock.powercenter.parameters;

import dev.penstock.expression.error.Failure;
import dev.penstock.model.Names;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The {@code $PM...} variables of an Integration Service, and the pasting of variables into text. */
public final class ServiceVariables {
    /** The folders under {@code $PMRootDir}. */
    public static final Map<String, String> FOLDERS = Names.copyOf(Map.of(
            "$PMSourceFileDir", "SrcFiles",
            "$PMTargetFileDir", "TgtFiles",
            "$PMLookupFileDir", "LkpFiles",
            "$PMBadFileDir", "BadFiles",
            "$PMSessionLogDir", "SessLogs",
            "$PMWorkflowLogDir", "WorkflowLogs",
            "$PMCacheDir", "Cache",
            "$PMTempDir", "Temp",
            "$PMExtProcDir", "ExtProc",
            "$PMStorageDir", "Storage"));

    /** A name, with any suffixes such as {@code .member} or {@code @TableName}. */
    private static final Pattern REFERENCE = Pattern.compile("\\$\\$?+[\\p{L}_][\\p{L}\\p{N}_.@#]{0,255}+");

    private static final int MAX_DEPTH = 8;

    private ServiceVariables() {}

    /** The values that hold where no parameter file gives others. The folders follow {@code $PMRootDir}. */
    public static Map<String, String> defaults(Path root) {
        Map<String, String> values = Names.map();
        values.put("$PMRootDir", root.toAbsolutePath().toString());
        FOLDERS.forEach((name, folder) -> values.put(name, "$PMRootDir/" + folder));
        values.put("$PMSuccessEmailUser", "");
        values.put("$PMFailureEmailUser", "");
        values.put("$PMSessionErrorThreshold", "0");
        return values;
    }

    /**
     * Pastes in each value that the text names, by the longest name that fits, as in {@code $$YEAR_sales.csv}. The
     * values of {@code $} names may name others in turn. What has no value stays, since it may be the shell's.
     */
    public static String expand(String text, Map<String, ? extends @Nullable String> values) {
        return expand(text, name -> values.containsKey(name) ? Objects.requireNonNullElse(values.get(name), "") : null);
    }

    /** @param values gives null for a name that it does not know */
    public static String expand(String text, Function<String, @Nullable String> values) {
        return expand(text, values, 0);
    }

    private static String expand(String text, Function<String, @Nullable String> values, int depth) {
        return REFERENCE.matcher(text).replaceAll(found -> {
            String written = found.group();
            for (int end = written.length(); end > 1; end--) {
                String name = written.substring(0, end);
                String value = values.apply(name);
                if (value != null) {
                    if (depth == MAX_DEPTH) {
                        throw Failure.user("The value of " + name + " refers to itself");
                    }
                    return Matcher.quoteReplacement((name.startsWith("$$") ? value : expand(value, values, depth + 1))
                            + written.substring(end));
                }
            }
            return Matcher.quoteReplacement(written);
        });
    }

    /** The {@code $} and {@code $$} names in a text. */
    public static List<String> namedIn(String text) {
        return REFERENCE
                .matcher(text)
                .results()
                .map(found -> found.group().replaceFirst("[.@].*", ""))
                .toList();
    }
}
