package dev.penstock.connectors.format;

import java.io.IOException;
import java.io.InputStream;

/** Reads a format whose files several tasks can share, each taking a range of whole records. */
public interface CuttableReader extends FormatReader {
    /** How records can be found in the middle of a file. */
    enum Cuts {
        NONE,
        /** A record may start after a line feed. Whether it does, only a {@link #survey} of what comes before can say. */
        LINES,
        /** Every record has {@link #recordBytes}. */
        EVEN
    }

    /**
     * What a range holds.
     *
     * @param lines of its whole records, and of what stands above them
     * @param openBytes of a last record that goes on beyond it
     */
    record Survey(long lines, int openBytes) {}

    Cuts cuts();

    default long recordBytes() {
        throw new IllegalStateException("Its records have no fixed size");
    }

    /**
     * Before any row is read: takes these bytes of the file in place of the rest. A record starts there, or the file does.
     *
     * @return false if they start the file and end within its header
     */
    boolean only(InputStream range, boolean startsFile, long linesBefore) throws IOException;

    /** In place of reading the rows. */
    Survey survey() throws IOException;
}
