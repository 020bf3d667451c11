package dev.penstock.expression.compile;

/** Java for a value and for whether it is NULL. Both are cheap to repeat. A NULL in a holder's place is {@code null}. */
public record Operand(String value, String isNull) {
    public static Operand holder(String value) {
        return new Operand(value, "(" + value + " == null)");
    }

    /** For a boolean operand: NULL counts as false. */
    public String isTrue() {
        return "(!" + isNull + " && " + value + ")";
    }
}
