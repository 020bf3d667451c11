package dev.penstock.model.file;

import com.fasterxml.jackson.annotation.JsonTypeName;
import org.jspecify.annotations.Nullable;

/**
 * An array of objects, or objects one after another. A column's path is member names with dots between.
 *
 * @param lines writes an object a line, with no array; either form is read
 * @param rows the path to the array, where it lies inside an object
 */
@JsonTypeName("json")
public record JsonFile(
        boolean lines, @Nullable String rows, @Nullable String dateFormat) implements FileFormat {}
