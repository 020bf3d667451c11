package dev.penstock.connectors.delimited;

import dev.penstock.connectors.file.FieldReader;
import dev.penstock.connectors.file.FieldWriter;
import dev.penstock.engine.batch.Batch;
import dev.penstock.engine.batch.Origins;
import dev.penstock.engine.batch.TextVector;
import dev.penstock.engine.batch.Vector;
import dev.penstock.engine.flow.Count;
import dev.penstock.engine.flow.Output;
import dev.penstock.engine.flow.RowSource;
import dev.penstock.engine.plan.ReadRequest;
import dev.penstock.expression.error.Failure;
import dev.penstock.expression.error.Loss;
import dev.penstock.expression.error.RowError;
import dev.penstock.expression.error.Suggestion;
import dev.penstock.expression.value.Text;
import dev.penstock.model.Column;
import dev.penstock.model.file.Delimited;
import dev.penstock.model.file.Header;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a delimited file in blocks cut at line ends, which are scanned in parallel on the guess that the cut is not
 * inside quotes. Each block then learns in its turn whether the guess held, and is scanned again if not.
 */
public final class DelimitedReader implements RowSource {
    private static final int MAX_RECORD_BYTES = 16 << 20;

    private final ReadRequest request;
    private final Path file;
    private final Delimited format;
    private final List<Column> columns;
    private final List<FieldReader> readers = new ArrayList<>();
    private final int blockBytes;
    private @Nullable InputStream in;
    private byte[] unread = {};
    private int[] slots = {};
    private boolean ended;

    // What one block leaves to the next, in turn.
    private byte[] openRecord = {};
    private long position;

    public DelimitedReader(ReadRequest request, Path file, Delimited format) {
        this.request = request;
        this.file = file;
        this.format = format;
        columns = request.tables().getFirst().definition().columns();
        blockBytes = request.context().resources().batchRows() * 64;
        for (ReadRequest.Wanted wanted : request.columns()) {
            Column column = Objects.requireNonNull(wanted.column());
            readers.add(new FieldReader(
                    wanted.field().type(),
                    FieldWriter.dateFormat(column, format.dateFormat()),
                    request.context().tally().guard(wanted.field().name())));
        }
    }

    @Override
    public void open() {
        position = request.context().resources().origins().register(file.toString(), "line") + 1;
        try {
            in = Files.newInputStream(file);
            List<String> names = format.header() == Header.NAMES
                    ? readHeader(in)
                    : columns.stream().map(Column::name).toList();
            slots = new int[names.size()];
            Arrays.fill(slots, -1);
            for (int slot = 0; slot < readers.size(); slot++) {
                String name = Objects.requireNonNull(request.columns().get(slot).column())
                        .name();
                int field = IntStream.range(0, names.size())
                        .filter(i -> names.get(i).strip().equalsIgnoreCase(name))
                        .findFirst()
                        .orElseThrow(() -> Failure.data(
                                "The header of " + file + " has no column " + name + Suggestion.among(name, names)));
                slots[field] = slot;
            }
        } catch (NoSuchFileException missing) {
            throw Failure.data("There is no file " + file);
        } catch (IOException cause) {
            throw Failure.external("Cannot read " + file, cause);
        }
    }

    private List<String> readHeader(InputStream stream) throws IOException {
        Text line = new Text().clear();
        for (int next = stream.read();
                next >= 0 && next != '\n' && line.size() < MAX_RECORD_BYTES;
                next = stream.read()) {
            line.appendByte(next);
        }
        byte[] text = toUtf8(line.appendByte('\n').toBytes(), line.size());
        int most = line.size();
        Records header = new Records(
                text, text.length - Records.SPARE, IntStream.range(0, most).toArray(), most, format);
        position++;
        return Stream.of(header.fields())
                .limit(header.odd.getOrDefault(0, most))
                .map(field -> Objects.toString(field.text(0), "").replace("\uFEFF", ""))
                .toList();
    }

    @Override
    public @Nullable Chunk next() {
        if (ended) {
            return null;
        }
        byte[] block = unread;
        int filled = unread.length;
        int cut = 0;
        try {
            while (cut == 0 && !ended) {
                requireBounded(filled);
                int wanted = Math.max(blockBytes, filled);
                block = Arrays.copyOf(block, filled + wanted + 1);
                int got = Objects.requireNonNull(in).readNBytes(block, filled, wanted);
                filled += got;
                ended = got < wanted;
                if (ended && filled > 0 && block[filled - 1] != '\n') {
                    block[filled++] = '\n';
                }
                cut = filled;
                while (cut > 0 && block[cut - 1] != '\n') {
                    cut--;
                }
            }
        } catch (IOException cause) {
            throw Failure.external("Cannot read " + file, cause);
        }
        unread = Arrays.copyOfRange(block, cut, filled);
        byte[] bytes = block;
        int length = cut;
        boolean last = ended;
        return out -> read(bytes, length, last, out);
    }

    private void requireBounded(int recordBytes) {
        if (recordBytes > MAX_RECORD_BYTES) {
            throw Failure.data(file + " has a record of over 16 MB; a line end or a closing quote is missing");
        }
    }

    private byte[] toUtf8(byte[] bytes, int length) {
        try {
            byte[] text = format.charset()
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes, 0, length))
                    .toString()
                    .getBytes(StandardCharsets.UTF_8);
            return Arrays.copyOf(text, text.length + Records.SPARE);
        } catch (CharacterCodingException wrong) {
            throw Failure.data(file + " is not in the encoding " + format.charset());
        }
    }

    private void read(byte[] block, int length, boolean last, Output out) {
        out.count(Count.BYTES, length);
        byte[] text = toUtf8(block, length);
        Records records = new Records(text, text.length - Records.SPARE, slots, readers.size(), format);
        out.awaitTurn();
        if (openRecord.length > 0) {
            byte[] joined = Arrays.copyOf(openRecord, openRecord.length + text.length);
            System.arraycopy(text, 0, joined, openRecord.length, text.length);
            records = new Records(joined, joined.length - Records.SPARE, slots, readers.size(), format);
        }
        openRecord = Arrays.copyOfRange(records.bytes, records.end, records.length);
        long first = position;
        position += records.lineCount;
        requireBounded(openRecord.length);
        if (last && openRecord.length > 0) {
            throw Failure.data(
                    "The quote that opens on line " + Origins.row(position) + " of " + file + " is never closed");
        }
        out.endTurn();
        emit(records, first, out);
    }

    private void emit(Records records, long first, Output out) {
        record Fault(String port, RowError error) {}
        TextVector[] fields = records.fields();
        Map<Integer, Fault> faults = new TreeMap<>();
        BitSet dropped = new BitSet();
        records.odd.forEach((row, count) -> {
            try {
                if (count == 0) {
                    dropped.set(row);
                } else if (count < 0) {
                    throw new RowError("TEXT_AFTER_QUOTE", "A field goes on after its closing quote");
                } else {
                    request.context()
                            .tally()
                            .guard("")
                            .lose(Loss.FIELD_COUNT, null, count + " fields, not " + slots.length);
                }
            } catch (RowError error) {
                faults.put(row, new Fault("", error));
            }
        });
        out.count(Count.IN, records.count);
        out.count(Count.FILTERED, dropped.cardinality());
        Vector[] values = new Vector[fields.length];
        for (int slot = 0; slot < fields.length; slot++) {
            String port = request.columns().get(slot).field().name();
            values[slot] = readers.get(slot)
                    .read(fields[slot], records.count, (row, error) -> faults.putIfAbsent(row, new Fault(port, error)));
        }
        long[] positions = new long[records.count];
        Arrays.setAll(positions, row -> first + records.lines[row]);
        faults.forEach((row, fault) -> {
            Map<String, @Nullable String> texts = new LinkedHashMap<>();
            IntStream.range(0, fields.length)
                    .forEach(slot ->
                            texts.put(request.columns().get(slot).field().name(), fields[slot].text(row)));
            out.fail(positions[row], texts, fault.port(), fault.error());
            dropped.set(row);
        });
        Batch batch = new Batch(values, records.count, positions, null);
        out.emit(dropped.isEmpty() ? batch : batch.keep(row -> !dropped.get(row)));
    }

    @Override
    public void close() {
        try {
            if (in != null) {
                in.close();
            }
        } catch (IOException cause) {
            throw Failure.external("Cannot close " + file, cause);
        }
    }
}
