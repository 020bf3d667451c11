package dev.penstock.engine.parse;

import dev.penstock.expression.Kind;
import dev.penstock.expression.error.RowError;
import dev.penstock.expression.value.Text;
import dev.penstock.model.Column;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.TokenStreamFactory;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.JsonRecyclerPools;

/** Reads JSON in one pass, and skips what no path leads to. An object or array in a field stays JSON text. */
final class JsonItems implements ItemReader {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .recyclerPool(JsonRecyclerPools.threadLocalPool())
            .disable(TokenStreamFactory.Feature.CHARSET_DETECTION)
            .build();
    private static final Pattern STEP = Pattern.compile("\\[(\\d{1,9})]|\"([^\"]*)\"|([^.\\[]+)");

    /** A place in the document that some path leads to or through. */
    private static final class Place {
        final Map<String, Place> members = new HashMap<>();
        final Map<Integer, Place> elements = new HashMap<>();
        final List<Integer> fields = new ArrayList<>();

        Place follow(String path) {
            Place place = this;
            for (Matcher step = STEP.matcher(path.replaceFirst("^\\$(?=$|[.\\[])", "")); step.find(); ) {
                place = step.group(1) != null
                        ? place.elements.computeIfAbsent(Integer.valueOf(step.group(1)), index -> new Place())
                        : place.members.computeIfAbsent(
                                Objects.requireNonNullElse(step.group(2), step.group()), name -> new Place());
            }
            return place;
        }
    }

    private final Place top = new Place();
    private final Place item = new Place();
    private final @Nullable Place list;
    private final List<Column> fields;
    private final Text value = new Text();
    private Text text = new Text();

    /** @param rows the path to the list of items, or null if the whole text is one item */
    JsonItems(@Nullable String rows, List<Column> fields) {
        this.fields = fields;
        list = rows == null ? null : top.follow(rows);
        for (int i = 0; i < fields.size(); i++) {
            String path = fields.get(i).path();
            item.follow(path == null ? '"' + fields.get(i).name() + '"' : path)
                    .fields
                    .add(i);
        }
    }

    @Override
    public void read(Text document, Items items) {
        text = document;
        try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), text.bytes, text.start, text.size())) {
            if (parser.nextToken() == null) {
                return;
            }
            if (list == null) {
                items.add();
            }
            visit(parser, list == null ? item : top, items);
            if (parser.nextToken() != null) {
                throw new RowError("INVALID_JSON", "The text goes on after the end of its JSON", text);
            }
        } catch (JacksonException wrong) {
            throw new RowError("INVALID_JSON", "The text is not JSON: " + wrong.getOriginalMessage(), text);
        }
    }

    private void visit(JsonParser parser, @Nullable Place place, Items items) {
        JsonToken token = parser.currentToken();
        if (place == null || token == JsonToken.VALUE_NULL) {
            parser.skipChildren();
        } else if (place == list) {
            visitList(parser, items);
        } else if (token.isStructStart()) {
            int start = place.fields.isEmpty() ? 0 : offset(parser);
            for (int index = 0; !parser.nextToken().isStructEnd(); index++) {
                Place inner = token == JsonToken.START_ARRAY
                        ? place.elements.get(index)
                        : place.members.get(parser.currentName());
                if (token == JsonToken.START_OBJECT) {
                    parser.nextToken();
                }
                visit(parser, inner, items);
            }
            requireShape(place, token);
            if (!place.fields.isEmpty()) {
                set(place, value.view(text.bytes, start, offset(parser) + 1), items);
            }
        } else if (place.fields.isEmpty()) {
            requireShape(place, token);
        } else {
            set(place, scalar(parser), items);
        }
    }

    /** A path that cannot fit the text would otherwise give NULL for every row, in silence. */
    private void requireShape(Place place, JsonToken token) {
        boolean fits = !place.fields.isEmpty()
                || (token == JsonToken.START_OBJECT && !place.members.isEmpty())
                || (token == JsonToken.START_ARRAY && !place.elements.isEmpty());
        if (!fits) {
            throw new RowError(
                    "WRONG_PATH",
                    "A path expects " + (place.members.isEmpty() ? "an array" : "an object")
                            + " where the text has none. Use [0] or a Flatten for an array, and the path . for an item itself",
                    text);
        }
    }

    /** A single value stands for a list of one. */
    private void visitList(JsonParser parser, Items items) {
        if (parser.currentToken() != JsonToken.START_ARRAY) {
            items.add();
            visit(parser, item, items);
            return;
        }
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            items.add();
            visit(parser, item, items);
        }
    }

    /** ASCII goes from the parser's buffer to the value with no String between. */
    private Text scalar(JsonParser parser) {
        char[] characters = parser.getStringCharacters();
        int from = parser.getStringOffset();
        int length = parser.getStringLength();
        byte[] bytes = value.clear().reserve(length);
        for (int i = 0; i < length; i++) {
            if (characters[from + i] >= 128) {
                return unicode(parser.getString());
            }
            bytes[i] = (byte) characters[from + i];
        }
        value.end = length;
        return value;
    }

    private Text unicode(String found) {
        if (found.codePoints().anyMatch(point -> Character.getType(point) == Character.SURROGATE)) {
            throw new RowError("INVALID_JSON", "The text escapes half of a character", text);
        }
        return value.set(found);
    }

    private int offset(JsonParser parser) {
        return text.start + (int) parser.currentTokenLocation().getByteOffset();
    }

    private void set(Place place, Text found, Items items) {
        for (int field : place.fields) {
            if (found.size() > 0 || fields.get(field).type().kind() == Kind.STRING) {
                items.set(field, found);
            }
        }
    }
}
