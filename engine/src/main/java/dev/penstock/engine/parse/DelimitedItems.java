package dev.penstock.engine.parse;

import dev.penstock.expression.Kind;
import dev.penstock.expression.error.Loss;
import dev.penstock.expression.error.LossGuard;
import dev.penstock.expression.error.RowError;
import dev.penstock.expression.value.Text;
import dev.penstock.model.Column;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/** Splits text at a delimiter. A part may stand in double quotes, with a quote in it doubled. An empty part is NULL. */
final class DelimitedItems implements ItemReader {
    private final byte[] delimiter;
    private final boolean itemForEachPart;
    private final List<Column> fields;
    private final LossGuard guard;
    private final Text part = new Text();

    DelimitedItems(String delimiter, boolean itemForEachPart, List<Column> fields, LossGuard guard) {
        this.delimiter = delimiter.getBytes(StandardCharsets.UTF_8);
        this.itemForEachPart = itemForEachPart;
        this.fields = fields;
        this.guard = guard;
    }

    @Override
    public void read(Text text, Items items) {
        int count = 0;
        boolean extra = false;
        for (int at = text.start; at <= text.end; at += delimiter.length) {
            if (itemForEachPart || count == 0) {
                items.add();
            }
            boolean quoted = at < text.end && text.bytes[at] == '"';
            at = quoted ? readQuoted(text, at) : readPlain(text, at);
            int field = itemForEachPart ? 0 : count;
            if (field >= fields.size()) {
                extra |= part.size() > 0;
            } else if (part.size() > 0 || (quoted && fields.get(field).type().kind() == Kind.STRING)) {
                items.set(field, part);
            }
            count++;
        }
        if (extra || count < fields.size()) {
            guard.lose(Loss.FIELD_COUNT, text, fields.size() + " fields");
        }
    }

    private boolean endsPart(Text text, int at) {
        return at == text.end
                || (text.bytes[at] == delimiter[0]
                        && Arrays.equals(
                                text.bytes,
                                at,
                                Math.min(text.end, at + delimiter.length),
                                delimiter,
                                0,
                                delimiter.length));
    }

    private int readPlain(Text text, int from) {
        int at = from;
        while (!endsPart(text, at)) {
            at++;
        }
        part.view(text.bytes, from, at);
        return at;
    }

    private int readQuoted(Text text, int from) {
        part.clear();
        for (int at = from + 1; at < text.end; at++) {
            if (text.bytes[at] == '"') {
                if (endsPart(text, ++at)) {
                    return at;
                }
                if (text.bytes[at] != '"') {
                    break;
                }
            }
            part.appendByte(text.bytes[at]);
        }
        throw new RowError("INVALID_QUOTE", "A part starts with a quote but does not end with one", text);
    }
}
