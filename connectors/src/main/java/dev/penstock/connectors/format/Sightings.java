package dev.penstock.connectors.format;

import dev.penstock.expression.error.Failure;
import dev.penstock.expression.error.Suggestion;
import dev.penstock.model.Column;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Which columns have shown up in the files of one step, in a format whose rows may leave columns out. One that no row has
 * is more likely misspelt than empty.
 */
public final class Sightings {
    private static final int MOST_NAMES = 1000;

    private final Set<Column> sought = new LinkedHashSet<>();
    private final Set<Column> found = new HashSet<>();
    private final Set<String> otherNames = new TreeSet<>();
    private final List<String> files = new ArrayList<>();

    /** Takes what a file with at least one row has shown. */
    public void add(String file, List<Column> columns, IntPredicate isFound) {
        files.add(file);
        sought.addAll(columns);
        IntStream.range(0, columns.size())
                .filter(isFound)
                .mapToObj(columns::get)
                .forEach(found::add);
    }

    /** A name in a file that no column has, to suggest. */
    public void addOther(String name) {
        if (otherNames.size() < MOST_NAMES) {
            otherNames.add(name);
        }
    }

    /** For after the last file. */
    public void requireAll() {
        for (Column column : sought) {
            if (!column.optional() && !found.contains(column)) {
                String hint = Suggestion.among(column.pathOrName().replaceFirst(".*[./@]", ""), otherNames);
                throw Failure.data("No row of " + files.getFirst()
                        + (files.size() > 1 ? " or of the files after it" : "") + " has " + column.pathOrName()
                        + (hint.isEmpty() ? "." : hint) + " If the rows may all lack it, mark the column "
                        + column.name() + " optional");
            }
        }
    }
}
