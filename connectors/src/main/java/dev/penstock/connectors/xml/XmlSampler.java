package dev.penstock.connectors.xml;

import dev.penstock.connectors.format.InputFile;
import dev.penstock.connectors.format.Sample;
import dev.penstock.model.file.XmlFile;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.xml.XMLConstants;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Looks at the start of an XML file, for a suggested definition. The rows are the outermost elements that repeat. */
public final class XmlSampler {
    private static final int MAX_ELEMENTS = 200_000;

    private record Element(String name, Map<String, String> attributes, List<Element> children, StringBuilder text) {}

    private XmlSampler() {}

    public static Sample sample(InputFile file, int most) throws IOException {
        Element root = start(file);
        List<Element> rows = List.of(root);
        String path = root.name();
        while (rows.size() == 1) {
            List<Element> inner = rows.getFirst().children().stream()
                    .collect(Collectors.groupingBy(Element::name, LinkedHashMap::new, Collectors.toList()))
                    .values()
                    .stream()
                    .max(Comparator.<List<Element>>comparingInt(List::size)
                            .thenComparingInt(same -> same.getFirst().children().size()))
                    .orElse(List.of());
            boolean wraps = rows.getFirst().children().size() == 1
                    || rows.getFirst() == root
                    || (inner.size() == 1
                            && inner.getFirst().children().size() > 1
                            && rows.getFirst().attributes().isEmpty());
            if (inner.isEmpty()
                    || (inner.size() == 1
                            && (!wraps
                                    || (inner.getFirst().children().isEmpty()
                                            && inner.getFirst().attributes().isEmpty())))) {
                break;
            }
            rows = inner;
            path += "/" + rows.getFirst().name();
        }
        List<Map<String, String>> records = new ArrayList<>();
        Set<String> repeating = new HashSet<>();
        for (Element row : rows.subList(0, Math.min(most, rows.size()))) {
            records.add(new LinkedHashMap<>());
            flatten(row, "", records.getLast(), repeating);
        }
        records.forEach(record -> record.keySet().removeAll(repeating));
        return Sample.ofRecords(new XmlFile(path, null, null), records, Map.of());
    }

    private static void flatten(Element element, String prefix, Map<String, String> record, Set<String> repeating) {
        Map<String, String> values = new LinkedHashMap<>();
        element.attributes().forEach((name, value) -> values.put(prefix + "@" + name, value));
        if (element.children().isEmpty()
                && (element.attributes().isEmpty() || !element.text().isEmpty())) {
            values.put(
                    prefix.isEmpty() ? "." : prefix.substring(0, prefix.length() - 1),
                    element.text().toString());
        }
        values.forEach((path, value) -> {
            if (record.put(path, value) != null) {
                repeating.add(path);
            }
        });
        element.children().forEach(child -> flatten(child, prefix + child.name() + "/", record, repeating));
    }

    private static Element start(InputFile file) throws IOException {
        XMLStreamReader xml = XmlInput.open(file);
        Deque<Element> open =
                new ArrayDeque<>(List.of(new Element("", Map.of(), new ArrayList<>(), new StringBuilder())));
        try {
            for (int count = 0; xml.hasNext() && count < MAX_ELEMENTS; ) {
                int event = xml.next();
                if (event == XMLStreamConstants.START_ELEMENT) {
                    Element element = new Element(
                            xml.getLocalName(), new LinkedHashMap<>(), new ArrayList<>(), new StringBuilder());
                    IntStream.range(0, xml.getAttributeCount())
                            .filter(i ->
                                    !XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI.equals(xml.getAttributeNamespace(i)))
                            .forEach(i ->
                                    element.attributes().put(xml.getAttributeLocalName(i), xml.getAttributeValue(i)));
                    open.element().children().add(element);
                    open.push(element);
                    XmlInput.requireShallow(open.size(), file);
                    count++;
                } else if (event == XMLStreamConstants.END_ELEMENT) {
                    open.pop();
                } else if ((xml.isCharacters() || event == XMLStreamConstants.CDATA)
                        && open.element().text().length() < 1 << 16) {
                    open.element().text().append(xml.getText());
                }
            }
        } catch (XMLStreamException wrong) {
            throw XmlInput.failure(file, wrong);
        }
        return open.getLast().children().getFirst();
    }
}
