package dev.penstock.model;

import org.jspecify.annotations.Nullable;

/** A record that YAML may spell as one line of text. */
public interface OneLine {
    /** Null if the line could not say everything. */
    @Nullable
    String line();

    /** Advice for a line that YAML has split within a type such as {@code decimal(9,2)}, and else nothing. */
    static String ifCutAtComma(String line) {
        return line.lastIndexOf('(') > line.lastIndexOf(')')
                ? ", in quotes if it stands in a [list] and holds a comma"
                : "";
    }
}
