package dev.penstock.model;

import org.jspecify.annotations.Nullable;

/** A record that YAML may spell as one line of text. */
public interface OneLine {
    /** Null if the line could not say everything. */
    @Nullable
    String line();
}
