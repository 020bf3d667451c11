package dev.penstock.connectors.postgres;

import dev.penstock.connectors.jdbc.Cursor;
import dev.penstock.connectors.jdbc.SqlClient;
import dev.penstock.connectors.jdbc.SqlColumn;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyOut;

/** Takes a query's rows off the wire undecoded, so that decoding runs on all cores. */
final class CopyCursor implements Cursor {
    private static final int PART_BYTES = 480 << 10;

    private final List<SqlColumn> columns;
    private final CopyDecoder decoder;
    private final CopyOut copy;
    private final int batchRows;
    private int expectedBytes = 4096;
    private boolean started;
    private boolean ended;

    CopyCursor(SqlClient client, String query, List<SqlColumn> columns, int batchRows) throws SQLException {
        this.columns = columns;
        this.batchRows = batchRows;
        decoder = new CopyDecoder(columns);
        client.database().sending(query);
        copy = ((PGConnection) client.connection())
                .getCopyAPI()
                .copyOut("COPY (" + decodable(query) + "\n) TO STDOUT (FORMAT binary)");
    }

    /** The server turns the types that the decoder lacks into text. */
    private String decodable(String query) {
        StringJoiner terms = new StringJoiner(", ");
        StringJoiner names = new StringJoiner(", ");
        for (int i = 0; i < columns.size(); i++) {
            names.add("c" + i);
            terms.add("c" + i
                    + (CopyDecoder.reads(columns.get(i))
                            ? ""
                            : columns.get(i).type().kind().isWhole() ? "::int8" : "::text"));
        }
        return columns.stream().allMatch(CopyDecoder::reads)
                ? query
                : "SELECT " + terms + " FROM (" + query + "\n) q (" + names + ")";
    }

    @Override
    public List<SqlColumn> columns() {
        return columns;
    }

    @Override
    public @Nullable Part next() throws SQLException {
        byte[] bytes = new byte[ended ? 0 : expectedBytes];
        int end = 0;
        int rows = 0;
        while (!ended && rows < batchRows && end < PART_BYTES) {
            // The server sends a message for each row, with the header in the first and the trailer in one of its own.
            byte[] message = copy.readFromCopy();
            if (message == null) {
                ended = true;
                break;
            }
            int from = started ? 0 : WireType.HEADER.length;
            started = true;
            int length = message.length - from;
            if (length > 0 && message[from] != -1) {
                if (length > bytes.length - end) {
                    bytes = Arrays.copyOf(bytes, Math.max(end + length, Math.min(4 * bytes.length, PART_BYTES + 8192)));
                }
                System.arraycopy(message, from, bytes, end, length);
                end += length;
                rows++;
            }
        }
        expectedBytes = Math.min(end + end / 16, PART_BYTES + 8192);
        byte[] filled = bytes;
        int size = rows;
        return size == 0 ? null : () -> decoder.decode(filled, size);
    }
}
