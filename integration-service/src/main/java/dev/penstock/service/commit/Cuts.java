package dev.penstock.service.commit;

/**
 * Where a load is cut into transactions.
 *
 * @param rows after about so many; 0 for never
 * @param chunks after each chunk, which Transaction Control makes one transaction
 */
public record Cuts(long rows, boolean chunks) {
    public static final Cuts NONE = new Cuts(0, false);
}
