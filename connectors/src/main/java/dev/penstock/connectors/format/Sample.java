package dev.penstock.connectors.format;

import dev.penstock.expression.Type;
import dev.penstock.model.file.FileFormat;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The first rows of a file that names its fields, as text.
 *
 * @param format with what had to be found out to read them
 * @param types those that the file itself gives, by the field's number
 */
public record Sample(FileFormat format, List<List<String>> rows, Map<Integer, Type> types) {
    /** The first row is the names, in the order in which they turned up. */
    public static Sample ofRecords(FileFormat format, List<Map<String, String>> records, Map<String, Type> types) {
        List<String> names = records.stream()
                .flatMap(record -> record.keySet().stream())
                .distinct()
                .toList();
        Stream<List<String>> rows = records.stream()
                .map(record -> names.stream()
                        .map(name -> record.getOrDefault(name, ""))
                        .toList());
        Map<Integer, Type> byField = new HashMap<>();
        types.forEach((name, type) -> byField.put(names.indexOf(name), type));
        return new Sample(format, Stream.concat(Stream.of(names), rows).toList(), byField);
    }
}
