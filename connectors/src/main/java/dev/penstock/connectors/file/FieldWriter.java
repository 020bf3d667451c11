package dev.penstock.connectors.file;

import dev.penstock.engine.batch.DecimalVector;
import dev.penstock.engine.batch.DoubleVector;
import dev.penstock.engine.batch.LongVector;
import dev.penstock.engine.batch.TextVector;
import dev.penstock.engine.batch.TimeVector;
import dev.penstock.engine.batch.Vector;
import dev.penstock.expression.Kind;
import dev.penstock.expression.Settings;
import dev.penstock.expression.Type;
import dev.penstock.expression.value.DateFormat;
import dev.penstock.expression.value.DateTime;
import dev.penstock.expression.value.Decimal;
import dev.penstock.expression.value.NumberText;
import dev.penstock.expression.value.Text;
import dev.penstock.model.Column;
import java.util.HexFormat;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes the values of one column as the text of a file. For one thread. */
public final class FieldWriter {
    private final Kind kind;
    private final DateFormat dateFormat;
    private final Settings settings;
    private final Decimal number = new Decimal();
    private final DateTime time = new DateTime();

    public FieldWriter(Type type, DateFormat dateFormat, Settings settings) {
        kind = type.kind();
        this.dateFormat = dateFormat;
        this.settings = settings;
    }

    /** The column's own format, else the file's, else ISO. */
    public static DateFormat dateFormat(Column column, @Nullable String ofFile) {
        String standard = column.type().kind() == Kind.DATE ? "YYYY-MM-DD" : DateFormat.ISO;
        return DateFormat.of(Objects.requireNonNullElse(column.format(), Objects.requireNonNullElse(ofFile, standard)));
    }

    /** The value is not NULL. */
    public void append(Vector column, int row, Text out) {
        if (column instanceof LongVector longs) {
            if (kind == Kind.BOOLEAN) {
                out.append(longs.isTrue(row) ? "true" : "false");
            } else {
                NumberText.append(longs.get(row), out);
            }
        } else if (column instanceof DecimalVector decimals) {
            NumberText.append(decimals.get(row, number), out);
        } else if (column instanceof TimeVector times) {
            dateFormat.format(times.get(row, time), out);
        } else if (column instanceof TextVector text) {
            if (kind == Kind.BINARY) {
                out.append(HexFormat.of().formatHex(text.bytes(), text.start(row), text.end(row)));
            } else {
                out.append(text.bytes(), text.start(row), text.end(row));
            }
        } else if (settings.doubles()) {
            NumberText.appendRounded(((DoubleVector) column).get(row), out);
        } else {
            NumberText.appendExact(((DoubleVector) column).get(row), out);
        }
    }
}
