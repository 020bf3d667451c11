package dev.penstock.model.file;

import com.fasterxml.jackson.annotation.JsonTypeName;
import org.jspecify.annotations.Nullable;

/**
 * One sheet of an .xlsx workbook.
 *
 * @param sheet needed only where several sheets hold data
 * @param dateFormat for dates that were typed as text
 */
@JsonTypeName("excel")
public record Excel(
        @Nullable String sheet,
        Header header,
        int skipLines,
        @Nullable String dateFormat,
        Totals totals) implements FileFormat {}
