package dev.penstock.engine.batch;

import dev.penstock.model.Session;

/** What a target is to do with a row. The first four are the values of DD_INSERT and its kin. */
public final class RowType {
    public static final byte INSERT = 0;
    public static final byte UPDATE = 1;
    public static final byte DELETE = 2;
    public static final byte REJECT = 3;
    /** Update the row with this key, or insert it if there is none. */
    public static final byte UPSERT = 4;

    private RowType() {}

    /** What a row of this type counts as in a session. */
    public static byte treated(byte type, Session.TreatRowsAs treatment) {
        return switch (treatment) {
            case DATA_DRIVEN -> type;
            case INSERT -> INSERT;
            case UPDATE -> UPDATE;
            case DELETE -> DELETE;
        };
    }
}
