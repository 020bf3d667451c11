package dev.penstock.powercenter.convert;

import dev.penstock.expression.Type;
import dev.penstock.model.Column;
import dev.penstock.model.Names;
import dev.penstock.model.file.Storage;
import dev.penstock.powercenter.xml.DatasetXml;
import dev.penstock.powercenter.xml.FieldXml;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lays out a COBOL record as columns: one for each occurrence of each field, overlapping where they are redefined. */
final class Copybook {
    private static final int MAX_COLUMNS = 50_000;

    private final boolean wordStorage;
    private final boolean offsetsAreGiven;
    private final Findings findings;
    private final List<Field> fields = new ArrayList<>();

    /**
     * One occurrence of an elementary field.
     *
     * @param within the repeating items that it is or lies in, from the outside in
     */
    record Field(String name, List<Repeat> within, Column column) {}

    /** Occurrence {@code number} of an item that occurs so many times. */
    record Repeat(String item, int times, int number) {}

    Copybook(DatasetXml source, Findings findings) {
        this.findings = findings;
        wordStorage = !Values.no(source.ibmComp);
        offsetsAreGiven = !repeats(source.sourceFields);
        if (source.sourceFields.stream().allMatch(field -> !field.fields.isEmpty())) {
            // Records of level 01 share the file's one record area.
            source.sourceFields.forEach(record -> layOut(record.fields, 0, List.of(), source.sourceFields.size() > 1));
        } else {
            layOut(source.sourceFields, 0, List.of(), false);
        }
    }

    List<Field> fields() {
        return fields;
    }

    private static boolean repeats(List<FieldXml> items) {
        return items.stream().anyMatch(item -> !item.occurs.matches("[01]?") || repeats(item.fields));
    }

    /** Gives the offset after the items. */
    private int layOut(List<FieldXml> items, int from, List<Repeat> outer, boolean inRedefinition) {
        Map<String, Integer> starts = Names.map();
        Set<String> redefined = Names.index(items, item -> item.redefines).keySet();
        int end = from;
        for (FieldXml item : items) {
            int next = starts.getOrDefault(item.redefines, end);
            starts.put(item.name, next);
            boolean shared = inRedefinition || !item.redefines.isEmpty() || redefined.contains(item.name);
            int times = Math.max(1, findings.size("OCCURS", item.occurs));
            for (int i = 1; i <= times; i++) {
                if (fields.size() > MAX_COLUMNS) {
                    findings.refuse("a record of more than " + MAX_COLUMNS + " fields is not supported");
                    return end;
                }
                List<Repeat> occurrence = times == 1
                        ? outer
                        : Stream.concat(outer.stream(), Stream.of(new Repeat(item.name, times, i)))
                                .toList();
                next = item.fields.isEmpty()
                        ? add(item, next, occurrence, shared)
                        : layOut(item.fields, next, occurrence, shared);
            }
            end = Math.max(end, next);
        }
        return end;
    }

    private int add(FieldXml item, int computedOffset, List<Repeat> occurrence, boolean redefined) {
        int offset =
                offsetsAreGiven && !item.offset.isEmpty() ? findings.size("an offset", item.offset) : computedOffset;
        int digits = findings.size("a precision", item.precision);
        int given = findings.size("a length", item.length);
        Type type = Types.of("VSAM", item, findings);
        Storage storage = type.kind().isNumber() ? storage(item, given > digits) : Storage.TEXT;
        int width = switch (storage) {
            case TEXT -> given == 0 ? digits : given;
            case FLOAT -> item.usage.endsWith("1") ? 4 : 8;
            case BINARY, BINARY_UNSIGNED -> wordStorage || given == 0 ? storage.width(digits) : given;
            default -> storage.width(digits);
        };
        String name = item.name
                + occurrence.stream().map(repeat -> "_" + repeat.number()).collect(Collectors.joining());
        fields.add(new Field(
                item.name,
                occurrence,
                Column.of(name, storage == Storage.FLOAT ? Type.DOUBLE : type)
                        .at(offset, width)
                        .stored(storage, redefined)));
        return offset + width;
    }

    private Storage storage(FieldXml item, boolean hasRoomForSign) {
        List<String> flags = List.of(item.usageFlags.split(","));
        boolean signed = flags.contains("SIGNED") || item.picture.startsWith("S");
        boolean trailing = flags.contains("TRAILING_SIGN") || item.usageFlags.isEmpty();
        return switch (item.usage.toUpperCase(Locale.ROOT).replaceAll("[-_]", "")) {
            case "", "DISPLAY" -> {
                if (item.picture.matches(".*[.,Z+-].*")) {
                    yield Storage.TEXT;
                }
                if (!signed) {
                    yield Storage.DIGITS;
                }
                if (hasRoomForSign) {
                    yield trailing ? Storage.SIGN_LAST : Storage.SIGN_FIRST;
                }
                yield trailing ? Storage.ZONED : Storage.ZONED_LEADING;
            }
            case "COMP3", "PACKEDDECIMAL" -> signed ? Storage.PACKED : Storage.PACKED_UNSIGNED;
            case "COMP", "COMP4", "COMP5", "COMPX", "BINARY" -> signed ? Storage.BINARY : Storage.BINARY_UNSIGNED;
            case "COMP1", "COMP2" -> Storage.FLOAT;
            default -> {
                findings.refuse("the usage " + item.usage + " of " + item.name + " is not supported");
                yield Storage.TEXT;
            }
        };
    }
}
