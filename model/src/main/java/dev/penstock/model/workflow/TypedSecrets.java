package dev.penstock.model.workflow;

import dev.penstock.model.catalog.Problems;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds passwords that are typed into a command or a call, where nothing encrypts or masks them. */
public final class TypedSecrets {
    private static final String WORD = "(?:password|passwd|pwd|secret|token|api[_-]?key)";
    private static final String LITERAL = "['\"]?+(?!env:|file:/)[^\\s$`'\"&;-]";
    private static final Pattern TYPED = Pattern.compile("(?i)" + WORD + "(?:=|: )" + LITERAL
            + "|--" + WORD + " " + LITERAL
            + "|authorization: (?:bearer|basic) " + LITERAL
            + "|://[^/:@\\s]++:[^/@\\s$]++@"
            + "|\\b(?:sqlplus|sqlldr) (?:-\\w++ )*+(?:userid=)?+\\w++/" + LITERAL
            + "|\\b(?:mysql|mariadb|mysqldump) .{0,200} (?-i:-p)" + LITERAL);

    private TypedSecrets() {}

    public static void warn(Stream<String> texts, Problems problems) {
        if (texts.anyMatch(TYPED.asPredicate())) {
            problems.warning("seems to hold a password, which every reader, export and backup of this definition shows;"
                    + " give it through a parameter such as $$db_password");
        }
    }
}
