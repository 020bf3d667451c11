package dev.penstock.connectors.delimited;

import dev.penstock.connectors.file.FieldWriter;
import dev.penstock.connectors.file.StagedFile;
import dev.penstock.engine.batch.Batch;
import dev.penstock.engine.flow.Count;
import dev.penstock.engine.flow.Need;
import dev.penstock.engine.flow.Operator;
import dev.penstock.engine.flow.Output;
import dev.penstock.engine.flow.Worker;
import dev.penstock.engine.plan.WriteRequest;
import dev.penstock.expression.error.Failure;
import dev.penstock.expression.error.Loss;
import dev.penstock.expression.error.RowError;
import dev.penstock.expression.value.Text;
import dev.penstock.model.Column;
import dev.penstock.model.file.Delimited;
import dev.penstock.model.file.Header;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/** Formats batches in parallel and writes them in order. A field is quoted only where it must be. */
public final class DelimitedWriter implements Operator {
    private final WriteRequest request;
    private final StagedFile file;
    private final Delimited format;
    private final List<Column> columns;
    private final int[] linked;
    private final byte delimiter;
    private final int quote;

    public DelimitedWriter(WriteRequest request, StagedFile file, Delimited format) {
        this.request = request;
        this.file = file;
        this.format = format;
        columns = request.definition().columns();
        linked = columns.stream().mapToInt(request.columns()::indexOf).toArray();
        delimiter = (byte) format.delimiterOrDefault().charAt(0);
        quote = format.quoteOrDefault().isEmpty()
                ? Integer.MIN_VALUE
                : format.quoteOrDefault().charAt(0);
    }

    @Override
    public Need need() {
        return Need.ANY_ROWS;
    }

    @Override
    public void open() {
        if (file.open(request.load().append()) && format.header() == Header.NAMES) {
            Text line = new Text().clear();
            for (Column column : columns) {
                int start = line.end;
                protect(line.append(column.name()), start, column);
                line.appendByte(delimiter);
            }
            line.bytes[line.end - 1] = '\n';
            file.write(encode(line));
        }
    }

    @Override
    public Worker worker(int input) {
        FieldWriter[] writers = columns.stream()
                .map(column -> new FieldWriter(
                        column.type(),
                        FieldWriter.dateFormat(column, format.dateFormat()),
                        request.context().settings()))
                .toArray(FieldWriter[]::new);
        Text text = new Text();
        return (batch, out) -> {
            text.clear();
            int written = 0;
            for (int row = 0; row < batch.size(); row++) {
                written += appendRow(writers, batch, row, text, out) ? 1 : 0;
            }
            ByteBuffer bytes = encode(text);
            out.count(Count.BYTES, bytes.remaining());
            out.awaitTurn();
            file.write(bytes);
            out.count(Count.OUT, written);
            out.count(Count.INSERTED, written);
        };
    }

    private boolean appendRow(FieldWriter[] writers, Batch batch, int row, Text text, Output out) {
        int rowStart = text.end;
        for (int i = 0; i < linked.length; i++) {
            if (linked[i] >= 0 && !batch.column(linked[i]).isNull(row)) {
                int start = text.end;
                writers[i].append(batch.column(linked[i]), row, text);
                try {
                    protect(text, start, columns.get(i));
                } catch (RowError error) {
                    out.fail(batch, row, columns.get(i).name(), error);
                    text.end = rowStart;
                    return false;
                }
            }
            text.appendByte(i + 1 < linked.length ? delimiter : '\n');
        }
        return true;
    }

    /** Quotes the field that ends the text, if it is empty or holds anything that a reader would take for structure. */
    private void protect(Text text, int start, Column column) {
        boolean special = false;
        for (int at = start; at < text.end; at++) {
            byte value = text.bytes[at];
            special |= value == delimiter || value == quote || value == '\n' || value == '\r';
        }
        if (!special && (start < text.end || quote < 0)) {
            return;
        }
        byte[] field = Arrays.copyOfRange(text.bytes, start, text.end);
        if (quote < 0) {
            request.context()
                    .tally()
                    .guard(column.name())
                    .lose(
                            Loss.DELIMITER_IN_VALUE,
                            new String(field, StandardCharsets.UTF_8),
                            format.delimiterOrDefault());
            return;
        }
        text.end = start;
        text.appendByte(quote);
        for (byte value : field) {
            (value == quote ? text.appendByte(quote) : text).appendByte(value);
        }
        text.appendByte(quote);
    }

    private ByteBuffer encode(Text text) {
        try {
            return format.charset().equals(StandardCharsets.UTF_8)
                    ? ByteBuffer.wrap(text.bytes, 0, text.end)
                    : format.charset().newEncoder().encode(CharBuffer.wrap(text.toString()));
        } catch (CharacterCodingException unmappable) {
            throw Failure.data(
                    "A value for " + file.describe() + " has a character that " + format.charset() + " lacks");
        }
    }
}
