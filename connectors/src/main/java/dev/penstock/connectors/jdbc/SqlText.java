package dev.penstock.connectors.jdbc;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells code from strings, quoted names and comments in hand-written SQL. It knows no grammar. */
public final class SqlText {
    /** The ways in which databases differ about where a string or a comment ends. */
    public enum Syntax {
        STANDARD,
        /** E'' strings, dollar quotes and nested comments. */
        POSTGRES,
        /** Backslashes in strings, strings in double quotes, and # comments. */
        MYSQL,
        /** q'[]' strings. */
        ORACLE,
        /** Names in brackets and nested comments. */
        SQL_SERVER,
        /** $$ strings, // comments and nested comments. */
        H2
    }

    /** What a token is. */
    public enum Form {
        /** A name, a keyword, a number or a parameter. */
        WORD,
        STRING,
        /** A string in which a backslash escapes. */
        ESCAPED_STRING,
        /** A quoted name, or a string in which nothing can be escaped. */
        QUOTED,
        /** White space or a comment. */
        BLANK,
        SYMBOL
    }

    public record Token(Form form, String text) {
        public boolean is(String... any) {
            return (form == Form.WORD || form == Form.SYMBOL) && Stream.of(any).anyMatch(text::equalsIgnoreCase);
        }
    }

    private static final Pattern DOLLAR_TAG = Pattern.compile("\\$(?:[A-Za-z_]\\w*)?\\$");
    private static final Pattern BLOCK = Pattern.compile(
            "(BEGIN|DECLARE|CREATE( OR \\w+)?( (NON)?EDITIONABLE)? (PROCEDURE|PROC|FUNCTION|TRIGGER|PACKAGE)) .*",
            Pattern.CASE_INSENSITIVE);

    private final String sql;
    private final Syntax syntax;
    private final Predicate<String> isParameter;

    private SqlText(String sql, Syntax syntax, Predicate<String> isParameter) {
        this.sql = sql;
        this.syntax = syntax;
        this.isParameter = isParameter;
    }

    /** Together they are the text. What is left unclosed runs to the end, for the database to refuse. */
    public static List<Token> tokens(String sql, Syntax syntax) {
        return tokens(sql, syntax, word -> false);
    }

    /** @param isParameter whether a word that starts with $ starts with a parameter, and so opens no dollar quote */
    public static List<Token> tokens(String sql, Syntax syntax, Predicate<String> isParameter) {
        SqlText text = new SqlText(sql, syntax, isParameter);
        List<Token> tokens = new ArrayList<>();
        for (int at = 0; at < sql.length(); at += tokens.getLast().text().length()) {
            tokens.add(text.tokenAt(at));
        }
        return tokens;
    }

    private Token tokenAt(int at) {
        char first = sql.charAt(at);
        boolean mysql = syntax == Syntax.MYSQL;
        if (Character.isWhitespace(first)) {
            return token(Form.BLANK, at, at + 1);
        }
        if ((sql.startsWith("--", at)
                        && (!mysql || at + 2 == sql.length() || Character.isWhitespace(sql.charAt(at + 2))))
                || (mysql && first == '#')
                || (syntax == Syntax.H2 && sql.startsWith("//", at))) {
            return token(Form.BLANK, at, after("\n", at));
        }
        if (sql.startsWith("/*", at)) {
            return token(Form.BLANK, at, commentEnd(at));
        }
        if (first == '\'' || (mysql && first == '"')) {
            return token(mysql ? Form.ESCAPED_STRING : Form.STRING, at, quoteEnd(at, first, mysql));
        }
        if (first == '"' || first == '`' || (first == '[' && syntax == Syntax.SQL_SERVER)) {
            return token(Form.QUOTED, at, quoteEnd(at, first == '[' ? ']' : first, false));
        }
        return isWordPart(first) ? wordAt(at) : token(Form.SYMBOL, at, at + 1);
    }

    private Token wordAt(int at) {
        int end = at;
        while (end < sql.length() && isWordPart(sql.charAt(end))) {
            end++;
        }
        String word = sql.substring(at, end);
        if (sql.startsWith("'", end) && syntax == Syntax.POSTGRES && word.equalsIgnoreCase("E")) {
            return token(Form.ESCAPED_STRING, at, quoteEnd(end, '\'', true));
        }
        if (sql.startsWith("'", end) && syntax == Syntax.ORACLE && word.matches("(?i)n?q") && end + 1 < sql.length()) {
            int pair = "[({<".indexOf(sql.charAt(end + 1));
            return token(Form.QUOTED, at, after((pair < 0 ? sql.charAt(end + 1) : "])}>".charAt(pair)) + "'", end + 2));
        }
        Matcher tag = DOLLAR_TAG.matcher(word);
        if ((syntax == Syntax.POSTGRES || syntax == Syntax.H2) && tag.lookingAt() && !isParameter.test(word)) {
            for (int close = sql.indexOf(tag.group(), at + tag.end());
                    close >= 0;
                    close = sql.indexOf(tag.group(), close + 1)) {
                int after = close + tag.end();
                if (after == sql.length() || !isWordPart(sql.charAt(after))) {
                    return token(Form.QUOTED, at, after);
                }
            }
        }
        return new Token(Form.WORD, word);
    }

    private boolean isWordPart(char character) {
        return Character.isLetterOrDigit(character)
                || character == '_'
                || character == '$'
                || (character == '#' && syntax != Syntax.MYSQL && syntax != Syntax.POSTGRES);
    }

    private Token token(Form form, int from, int to) {
        return new Token(form, sql.substring(from, Math.min(to, sql.length())));
    }

    private int after(String ending, int from) {
        int found = sql.indexOf(ending, from);
        return found < 0 ? sql.length() : found + ending.length();
    }

    private int commentEnd(int start) {
        boolean nests = syntax == Syntax.POSTGRES || syntax == Syntax.SQL_SERVER || syntax == Syntax.H2;
        int at = start + 2;
        for (int depth = 1; depth > 0 && at < sql.length(); ) {
            int change = sql.startsWith("*/", at) ? -1 : nests && sql.startsWith("/*", at) ? 1 : 0;
            depth += change;
            at += change == 0 ? 1 : 2;
        }
        return at;
    }

    private int quoteEnd(int start, char quote, boolean backslashes) {
        int at = start + 1;
        while (at < sql.length()) {
            char character = sql.charAt(at);
            boolean doubled = character == quote && at + 1 < sql.length() && sql.charAt(at + 1) == quote;
            if (character == quote && !doubled) {
                return at + 1;
            }
            at += doubled || (backslashes && character == '\\') ? 2 : 1;
        }
        return at;
    }

    /** The tokens that are neither white space nor comments. */
    public static List<Token> code(String sql, Syntax syntax) {
        return tokens(sql, syntax).stream()
                .filter(token -> token.form() != Form.BLANK)
                .toList();
    }

    /** Every word and quoted name, in lower case. */
    public static Set<String> names(String sql, Syntax syntax) {
        return code(sql, syntax).stream()
                .filter(token -> token.form() == Form.WORD || token.form() == Form.QUOTED)
                .map(token -> Identifiers.unquoted(token.text()).toLowerCase(Locale.ROOT))
                .collect(Collectors.toSet());
    }

    public static boolean startsWith(String sql, Syntax syntax, String... any) {
        return code(sql, syntax).stream().limit(1).anyMatch(token -> token.is(any));
    }

    /**
     * Splits at semicolons. {@code \;} is one that does not split, as in PowerCenter. Without those, a block of procedural
     * code runs to a line of only / or GO, or to the end.
     */
    public static List<String> statements(String script, Syntax syntax) {
        List<Token> tokens = tokens(script, syntax);
        List<String> statements = new ArrayList<>();
        StringBuilder statement = new StringBuilder();
        List<String> firstWords = new ArrayList<>();
        boolean escapes = false;
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            if (token.is("\\") && i + 1 < tokens.size() && tokens.get(i + 1).is(";")) {
                escapes = true;
                statement.append(tokens.get(++i).text());
            } else if ((token.is(";")
                            && (escapes
                                    || syntax == Syntax.POSTGRES
                                    || !BLOCK.matcher(String.join(" ", firstWords))
                                            .matches()))
                    || (token.is("/", "GO") && isBlock(token, firstWords) && isAloneOnItsLine(tokens, i))) {
                if (!firstWords.isEmpty()) {
                    statements.add(statement.toString().strip());
                }
                statement.setLength(0);
                firstWords.clear();
                escapes = false;
            } else {
                statement.append(token.text());
                if (token.form() != Form.BLANK && firstWords.size() < 6) {
                    firstWords.add(token.form() == Form.WORD ? token.text() : "?");
                }
            }
        }
        if (!firstWords.isEmpty()) {
            statements.add(statement.toString().strip());
        }
        return statements;
    }

    /** Elsewhere a slash on a line of its own divides. */
    private static boolean isBlock(Token separator, List<String> firstWords) {
        return separator.is("GO")
                || firstWords.isEmpty()
                || BLOCK.matcher(String.join(" ", firstWords)).matches();
    }

    private static boolean isAloneOnItsLine(List<Token> tokens, int index) {
        return (index == 0 || tokens.get(index - 1).text().endsWith("\n"))
                && (index + 1 == tokens.size() || tokens.get(index + 1).text().matches("\\R"));
    }
}
