package dev.penstock.connectors.file;

import dev.penstock.engine.batch.DecimalVector;
import dev.penstock.engine.batch.DoubleVector;
import dev.penstock.engine.batch.LongVector;
import dev.penstock.engine.batch.TextVector;
import dev.penstock.engine.batch.TimeVector;
import dev.penstock.engine.batch.Vector;
import dev.penstock.expression.Kind;
import dev.penstock.expression.Type;
import dev.penstock.expression.error.Loss;
import dev.penstock.expression.error.LossGuard;
import dev.penstock.expression.error.RowError;
import dev.penstock.expression.function.Conversions;
import dev.penstock.expression.value.DateFormat;
import dev.penstock.expression.value.DateTime;
import dev.penstock.expression.value.Decimal;
import dev.penstock.expression.value.NumberText;
import dev.penstock.expression.value.Text;
import java.util.HexFormat;

/** Turns the text fields of one column of a file into values of its port's type. */
public final class FieldReader {
    /** Hears of a field that is no value of the type. */
    @FunctionalInterface
    public interface Errors {
        void at(int row, RowError error);
    }

    private final Type type;
    private final DateFormat dateFormat;
    private final LossGuard guard;

    public FieldReader(Type type, DateFormat dateFormat, LossGuard guard) {
        this.type = type;
        this.dateFormat = dateFormat;
        this.guard = guard;
    }

    /** Any thread may call this. A text column is the fields themselves. A blank field of another type is NULL. */
    public Vector read(TextVector fields, int size, Errors errors) {
        Vector values = type.kind() == Kind.STRING ? fields : Vector.of(type, size);
        int row = 0;
        while ((row = readPlain(fields, values, row, size)) < size) {
            try {
                readAny(fields, values, row);
            } catch (RowError error) {
                errors.at(row, error);
            }
            row++;
        }
        return values;
    }

    /** Reads on while the fields are in their usual form, and gives the first row that is not. */
    private int readPlain(TextVector fields, Vector values, int from, int to) {
        return switch (values) {
            case TextVector text -> type.kind() == Kind.STRING ? shortTexts(fields, from, to) : from;
            case LongVector longs -> type.kind() == Kind.BOOLEAN ? from : wholes(fields, longs, from, to);
            case DecimalVector decimals -> decimals(fields, decimals, from, to);
            case DoubleVector doubles -> doubles(fields, doubles, from, to);
            case TimeVector times -> times(fields, times, from, to);
        };
    }

    private int shortTexts(TextVector fields, int from, int to) {
        int row = type.precision() == 0 ? to : from;
        while (row < to && fields.end(row) - fields.start(row) <= type.precision()) {
            row++;
        }
        return row;
    }

    private long largest() {
        return type.kind() == Kind.SMALLINT
                ? Short.MAX_VALUE
                : type.kind() == Kind.INTEGER ? Integer.MAX_VALUE : Long.MAX_VALUE;
    }

    private int wholes(TextVector fields, LongVector values, int from, int to) {
        Decimal number = new Decimal();
        long largest = largest();
        int row = from;
        while (row < to
                && isPlain(fields, row, number)
                && number.scale() == 0
                && Math.abs(number.unscaled()) <= largest) {
            values.set(row++, number.unscaled());
        }
        return row;
    }

    private int decimals(TextVector fields, DecimalVector values, int from, int to) {
        Decimal number = new Decimal();
        int scale = type.scale();
        int row = from;
        while (row < to
                && isPlain(fields, row, number)
                && (scale == Type.FREE
                        || (number.scale() <= scale && number.hasWholeDigitsWithin(type.precision() - scale)))) {
            values.set(row++, number.scale() < scale ? number.round(number, scale) : number);
        }
        return row;
    }

    private static int doubles(TextVector fields, DoubleVector values, int from, int to) {
        Decimal number = new Decimal();
        int row = from;
        while (row < to && isPlain(fields, row, number) && Math.abs(number.unscaled()) < Decimal.ten(15)) {
            values.set(row++, number.toDouble());
        }
        return row;
    }

    private static boolean isPlain(TextVector fields, int row, Decimal number) {
        return NumberText.parsePlain(fields.bytes(), fields.start(row), fields.end(row), number) && !fields.isNull(row);
    }

    private int times(TextVector fields, TimeVector values, int from, int to) {
        DateTime time = new DateTime();
        boolean dayOnly = type.kind() == Kind.DATE;
        int row = from;
        while (row < to
                && dateFormat.tryParse(fields.bytes(), fields.start(row), fields.end(row), time)
                && !fields.isNull(row)
                && !(dayOnly && (time.microOfDay() != 0 || time.nanos != 0))) {
            values.set(row++, time);
        }
        return row;
    }

    private void readAny(TextVector fields, Vector values, int row) {
        Text field = fields.get(row, new Text());
        if (type.kind() == Kind.STRING) {
            Text fitted = Conversions.fitText(new Text(), guard, field, type.precision());
            fields.setRange(row, fitted.start, fitted.end);
            return;
        }
        while (field.size() > 0 && field.bytes[field.start] == ' ') {
            field.start++;
        }
        while (field.size() > 0 && field.bytes[field.end - 1] == ' ') {
            field.end--;
        }
        if (field.size() == 0 || fields.isNull(row)) {
            values.setNull(row);
            return;
        }
        switch (values) {
            case TextVector binary -> binary.set(row, binary(field));
            case LongVector longs
            when type.kind() == Kind.BOOLEAN -> longs.set(row, Conversions.textToBoolean(field) ? 1 : 0);
            case LongVector longs ->
                longs.set(
                        row,
                        Conversions.fitWhole(Conversions.decimalToLong(new Decimal(), exact(field, 0)), largest()));
            case DecimalVector decimals
            when type.scale() == Type.FREE ->
                decimals.set(row, Conversions.textToDecimal(new Decimal(), guard, number(field)));
            case DecimalVector decimals ->
                decimals.set(
                        row,
                        Conversions.fitDecimal(
                                new Decimal(), exact(field, type.scale()), type.precision(), type.scale()));
            case DoubleVector doubles ->
                doubles.set(row, Conversions.textToDouble(new Decimal(), guard, number(field)));
            case TimeVector times -> {
                DateTime time = dateFormat.parse(field, new DateTime());
                times.set(row, type.kind() == Kind.DATE ? Conversions.fitDate(time, guard, time) : time);
            }
        }
    }

    /** A field that is no number is an error even as PowerCenter, which skips such a row. */
    private static Text number(Text field) {
        if (!NumberText.parsePlain(field.bytes, field.start, field.end, new Decimal())
                && NumberText.parse(field) == null) {
            throw new RowError(Loss.NOT_A_NUMBER.name(), "The field is not a number", field);
        }
        return field;
    }

    private Decimal exact(Text field, int scale) {
        return Conversions.requireScale(
                new Decimal(), guard, Conversions.textToDecimal(new Decimal(), guard, number(field)), scale);
    }

    private Text binary(Text field) {
        try {
            byte[] bytes = HexFormat.of().parseHex(field.toString());
            Text data = new Text().view(bytes, 0, bytes.length);
            return type.precision() == 0 ? data : Conversions.fitBinary(data, guard, data, type.precision());
        } catch (IllegalArgumentException notHex) {
            throw new RowError("INVALID_BINARY", "The field is not hexadecimal", field);
        }
    }
}
