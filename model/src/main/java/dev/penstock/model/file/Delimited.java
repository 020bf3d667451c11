package dev.penstock.model.file;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.penstock.model.Column;
import dev.penstock.model.catalog.Problems;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * CSV and its kin, quoted as RFC 4180 says.
 *
 * @param delimiter a comma if not given
 * @param quote a double quote if not given; empty for none
 * @param encoding UTF-8 if not given
 * @param dateFormat for columns without a format of their own; ISO if not given
 */
@JsonTypeName("delimited")
public record Delimited(
        @Nullable String delimiter,
        @Nullable String quote,
        @Nullable String encoding,
        Header header,
        @Nullable String dateFormat)
        implements FileFormat {
    public static final Delimited CSV = new Delimited(null, null, null, Header.NAMES, null);

    /** Whether the first row names the columns. */
    public enum Header {
        /** It does, and columns are matched by name. */
        NAMES,
        /** It does not, and columns are matched by position. */
        NONE
    }

    public String delimiterOrDefault() {
        return Objects.requireNonNullElse(delimiter, ",");
    }

    public String quoteOrDefault() {
        return Objects.requireNonNullElse(quote, "\"");
    }

    public Charset charset() {
        return encoding == null ? StandardCharsets.UTF_8 : Charset.forName(encoding);
    }

    @Override
    public void validate(List<Column> columns, Problems problems) {
        if (!delimiterOrDefault().matches("[\\x00-\\x7F&&[^\\r\\n]]")
                || !quoteOrDefault().matches("[!-~]?")) {
            problems.error("the delimiter and the quote must each be one ASCII character");
        }
        try {
            charset();
        } catch (IllegalArgumentException unknown) {
            problems.error("no encoding " + encoding);
        }
    }
}
