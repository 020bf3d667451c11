package dev.penstock.connectors.json;

import dev.penstock.connectors.format.Cells;
import dev.penstock.connectors.format.FormatReader;
import dev.penstock.connectors.format.Headings;
import dev.penstock.connectors.format.Reading;
import dev.penstock.connectors.format.RecordReader;
import dev.penstock.connectors.format.Sightings;
import dev.penstock.expression.error.Failure;
import dev.penstock.expression.error.RowError;
import dev.penstock.model.Column;
import dev.penstock.model.file.JsonFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;

/** Reads the objects of a JSON or JSON Lines file as rows. A column whose value is an object or an array gets its JSON text. */
public final class JsonReader extends RecordReader {
    private static final int MAX_CACHED_NAMES = 10_000;
    private final JsonRows rows;
    private final Sightings sightings;

    private final List<Column> columns;
    /** The numbers of the wanted columns, by their paths. */
    private final Map<String, List<Integer>> byPath = new HashMap<>();

    private final Set<String> declared;
    /** The paths of the objects that hold declared columns. */
    private final Set<String> containers = new HashSet<>();

    private final Member root;
    /** For each column, the last record that had it. */
    private final long[] seenIn;

    private long record;
    private boolean anyDeclared;

    /** What is done with the members of one name at one place, worked out when the first is met. */
    private final class Member {
        final String path;
        final int[] fields;
        final boolean isDeclared;
        final boolean isContainer;
        final Map<String, Member> children = new HashMap<>();

        Member(String path) {
            this.path = path;
            fields = byPath.getOrDefault(path, List.of()).stream()
                    .mapToInt(field -> field)
                    .toArray();
            isDeclared = declared.contains(path);
            isContainer = containers.contains(path);
        }

        Member child(String name) {
            Member child = children.get(name);
            if (child == null) {
                child = new Member((this == root ? "" : path + ".") + Headings.key(name));
                if (children.size() < MAX_CACHED_NAMES) {
                    children.put(name, child);
                    if (!child.isDeclared) {
                        sightings.addOther(name);
                    }
                }
            }
            return child;
        }
    }

    private JsonReader(Reading reading, JsonFile format, List<Column> columns, Sightings sightings) throws IOException {
        super(reading, Headings.byPosition(columns), "record");
        this.columns = columns;
        this.sightings = sightings;
        for (int field = 0; field < columns.size(); field++) {
            byPath.computeIfAbsent(Headings.key(columns.get(field).pathOrName()), path -> new ArrayList<>())
                    .add(field);
        }
        declared = reading.fields().stream()
                .map(column -> Headings.key(column.pathOrName()))
                .collect(Collectors.toSet());
        for (String path : declared) {
            for (int dot = path.indexOf('.'); dot > 0; dot = path.indexOf('.', dot + 1)) {
                containers.add(path.substring(0, dot));
            }
        }
        root = new Member("");
        seenIn = new long[columns.size()];
        rows = new JsonRows(reading.file(), format);
    }

    public static FormatReader open(Reading reading, JsonFile format, Sightings sightings) throws IOException {
        return new JsonReader(reading, format, reading.wanted(Column.Holds.FIELD), sightings);
    }

    @Override
    protected boolean read(Cells cells) {
        try {
            if (!rows.next()) {
                if (record > 0 && !anyDeclared) {
                    throw Failure.data(
                            "No object in " + reading.name()
                                    + " has any of the columns. If the rows are in an array inside it, set the format's rows to its path");
                }
                if (record > 0) {
                    sightings.add(
                            reading.name(),
                            columns,
                            field -> seenIn[field] > 0
                                    || isHidden(Headings.key(columns.get(field).pathOrName()), root));
                }
                return false;
            }
            record++;
            if (rows.parser.currentToken() == JsonToken.START_OBJECT) {
                readInside(rows.parser, root, cells);
            } else {
                rows.parser.skipChildren();
                cells.fault("", new RowError("NOT_AN_OBJECT", "The row is not a JSON object"));
            }
        } catch (JacksonException wrong) {
            throw rows.failure(wrong);
        }
        for (int field = 0; field < seenIn.length; field++) {
            if (seenIn[field] != record && columns.get(field).notNull()) {
                cells.fault(
                        columns.get(field).name(),
                        new RowError(
                                "MISSING_FIELD",
                                "The object has no member " + columns.get(field).pathOrName()));
            }
        }
        cells.endRow(record);
        return true;
    }

    /** Whether the path leads into a member that was always null or empty, which says nothing of the names inside. */
    private static boolean isHidden(String path, Member container) {
        return container.children.values().stream()
                .anyMatch(member ->
                        path.startsWith(member.path + ".") && (member.children.isEmpty() || isHidden(path, member)));
    }

    private void readInside(JsonParser parser, Member container, Cells cells) {
        if (parser.currentToken() == JsonToken.START_ARRAY) {
            for (int index = 0; parser.nextToken() != JsonToken.END_ARRAY; index++) {
                readValue(parser, container.child(Integer.toString(index)), cells);
            }
            return;
        }
        for (String name = parser.nextName(); name != null; name = parser.nextName()) {
            parser.nextToken();
            readValue(parser, container.child(name), cells);
        }
    }

    private void readValue(JsonParser parser, Member member, Cells cells) {
        JsonToken token = parser.currentToken();
        anyDeclared |= member.isDeclared || member.isContainer;
        if (member.fields.length == 0) {
            if (member.isContainer && token.isStructStart()) {
                readInside(parser, member, cells);
            } else {
                parser.skipChildren();
            }
            return;
        }
        String whole = token.isStructStart() ? JsonRows.text(parser) : null;
        for (int field : member.fields) {
            if (seenIn[field] == record) {
                cells.fault(
                        columns.get(field).name(),
                        new RowError("REPEATED_FIELD", "The object has two members named " + member.path));
            }
            seenIn[field] = record;
            if (token != JsonToken.VALUE_NULL && (whole != null || !copyAscii(parser, field, cells))) {
                String text = whole != null ? whole : parser.getString();
                if (text.codePoints()
                        .anyMatch(point -> point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE)) {
                    cells.fault(
                            columns.get(field).name(),
                            new RowError("NOT_IN_ENCODING", "The text has half of a surrogate pair", text));
                }
                cells.set(field, text);
            }
        }
        if (whole != null && member.isContainer) {
            try (JsonParser again = JsonRows.FACTORY.createParser(ObjectReadContext.empty(), whole)) {
                again.nextToken();
                readInside(again, member, cells);
            }
        }
    }

    /** Most values need no String. */
    private static boolean copyAscii(JsonParser parser, int field, Cells cells) {
        char[] characters = parser.getStringCharacters();
        int offset = parser.getStringOffset();
        int length = parser.getStringLength();
        int from = cells.data.end;
        byte[] bytes = cells.data.reserve(length);
        int all = 0;
        for (int i = 0; i < length; i++) {
            all |= characters[offset + i];
            bytes[from + i] = (byte) characters[offset + i];
        }
        if (all >= 0x80 || length == 0) {
            return false;
        }
        cells.data.end += length;
        cells.mark(field, from);
        return true;
    }
}
