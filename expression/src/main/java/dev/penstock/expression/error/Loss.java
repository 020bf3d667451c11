package dev.penstock.expression.error;

/** The ways in which PowerCenter loses data quietly. */
public enum Loss {
    TEXT_CUT("The text is longer than its port", "Widen the port"),
    NOT_A_NUMBER("The text is not wholly a number", "Test it with IS_NUMBER"),
    DIGITS_LOST("The number has more digits than its port holds", "Widen the port or ROUND the number"),
    TIME_DROPPED("The value has a time of day that its port cannot hold", "Use TRUNC or a datetime port"),
    FIELD_COUNT("The row does not have the fields of its definition", "Correct the file or the definition"),
    DELIMITER_IN_VALUE("The value holds a delimiter or line end, and the file has no quotes", "Give the file a quote"),
    FRACTION_CUT(
            "The time has a finer fraction of a second than its column",
            "State the digits to keep in the target, as in datetime(0)"),
    UNMATCHED("No row of the target has this key", "Use update else insert");

    final String cause;
    final String remedy;

    Loss(String cause, String remedy) {
        this.cause = cause;
        this.remedy = remedy;
    }
}
