package dev.penstock.connectors.suggest;

import dev.penstock.model.Column;
import dev.penstock.model.file.FileFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A definition that a sample suggests.
 *
 * @param questions what the sample cannot settle; each such column is text until it is answered
 * @param rows the first rows, with a text for each column
 */
public record Proposal(FileFormat format, List<Column> columns, List<Question> questions, List<List<String>> rows) {
    /** @param answers the column as each answer would make it; none where the question is about the whole file */
    public record Question(@Nullable String column, String text, List<Column> answers) {}
}
