package dev.penstock.model.file;

/** How a fixed-width field holds a number. In all but {@link #TEXT} the point is implied by the column's scale. */
public enum Storage {
    TEXT,
    /** PIC 9: digits alone. */
    DIGITS,
    /** PIC S9: the sign is punched over the last digit. */
    ZONED,
    /** SIGN LEADING: the sign is punched over the first digit. */
    ZONED_LEADING,
    /** SIGN LEADING SEPARATE. */
    SIGN_FIRST,
    /** SIGN TRAILING SEPARATE. */
    SIGN_LAST,
    /** COMP-3. */
    PACKED,
    PACKED_UNSIGNED,
    /** COMP, COMP-4 and COMP-5, high byte first. */
    BINARY,
    BINARY_UNSIGNED,
    /** COMP-1 and COMP-2 in IBM's hexadecimal floating point. */
    FLOAT;

    /** The bytes that so many digits take. */
    public int width(int digits) {
        return switch (this) {
            case TEXT, DIGITS, ZONED, ZONED_LEADING -> digits;
            case SIGN_FIRST, SIGN_LAST -> digits + 1;
            case PACKED, PACKED_UNSIGNED -> digits / 2 + 1;
            case BINARY, BINARY_UNSIGNED -> digits <= 4 ? 2 : digits <= 9 ? 4 : 8;
            case FLOAT -> 8;
        };
    }
}
