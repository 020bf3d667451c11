package dev.penstock.model.file;

import com.fasterxml.jackson.annotation.JsonTypeName;
import org.jspecify.annotations.Nullable;

/**
 * An element for each row. A column's path leads from it: {@code name}, {@code address/city}, {@code @id}, {@code .} for
 * its own text, or {@code ../@id} for what an ancestor holds before it. Namespaces are left out.
 *
 * @param rows the path to those elements from the top, such as {@code orders/order}; the root's children if not given
 * @param encoding for writing; a file that is read declares its own
 */
@JsonTypeName("xml")
public record XmlFile(
        @Nullable String rows,
        @Nullable String encoding,
        @Nullable String dateFormat) implements FileFormat {}
