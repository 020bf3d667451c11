package dev.penstock.expression;

import dev.penstock.expression.value.DateTime;
import dev.penstock.expression.value.Decimal;
import dev.penstock.expression.value.Text;

/** The families of values. */
public enum Kind {
    SMALLINT(long.class),
    INTEGER(long.class),
    BIGINT(long.class),
    DECIMAL(Decimal.class),
    DOUBLE(double.class),
    STRING(Text.class),
    BINARY(Text.class),
    DATE(DateTime.class),
    DATETIME(DateTime.class),
    /** A moment, held as the date and time in UTC. */
    INSTANT(DateTime.class),
    BOOLEAN(boolean.class),
    /** The type of NULL and of ERROR(), which fit anywhere. No port has it. */
    ANY(Object.class);

    private final Class<?> carrier;

    Kind(Class<?> carrier) {
        this.carrier = carrier;
    }

    /** How generated code and the function library hold such a value. */
    public Class<?> carrier() {
        return carrier;
    }

    public boolean isWhole() {
        return carrier == long.class;
    }

    public boolean isNumber() {
        return isWhole() || this == DECIMAL || this == DOUBLE;
    }

    public boolean isTime() {
        return carrier == DateTime.class;
    }
}
