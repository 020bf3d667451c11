package dev.penstock.engine.key;

/** Numbers one worker's rows so that, across all workers, the numbers rise with the order of the rows. */
public final class RowNumbers {
    private long chunk = -1;
    private long next;

    /** The number of the first of so many rows of this chunk. The others follow it. */
    public long take(long ofChunk, int rows) {
        if (ofChunk != chunk) {
            chunk = ofChunk;
            next = ofChunk << Integer.SIZE;
        }
        next += rows;
        return next - rows;
    }
}
