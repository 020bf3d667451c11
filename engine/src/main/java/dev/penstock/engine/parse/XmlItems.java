package dev.penstock.engine.parse;

import dev.penstock.expression.Kind;
import dev.penstock.expression.error.RowError;
import dev.penstock.expression.value.Text;
import dev.penstock.model.Column;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Element;
import org.w3c.dom.NamedNodeMap;
import org.w3c.dom.Node;
import org.w3c.dom.ls.DOMImplementationLS;
import org.w3c.dom.ls.LSSerializer;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** Reads XML without a DTD. Names are local names. An element with elements in it stays XML text. */
final class XmlItems implements ItemReader {
    private static final Pattern STEP = Pattern.compile("(.*?)(?:\\[(\\d{1,9})])?");

    /** @param position which of the matches, from 1, or 0 for all */
    private record Step(String name, int position) {}

    private final DocumentBuilder builder;
    private final LSSerializer serializer;
    private final List<Step> rows;
    private final List<Column> fields;
    private final List<List<Step>> paths;
    private final Text value = new Text();

    /** @param rows the path from the top to the items, or null if the root is the one item */
    XmlItems(@Nullable String rows, List<Column> fields) {
        this.rows = steps(rows == null ? "*" : rows.isEmpty() ? "*/*" : rows);
        this.fields = fields;
        paths = fields.stream().map(field -> steps(field.pathOrName())).toList();
        try {
            DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultNSInstance();
            factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            factory.setFeature("http://apache.org/xml/features/dom/defer-node-expansion", false);
            factory.setAttribute("jdk.xml.maxElementDepth", "500");
            builder = factory.newDocumentBuilder();
        } catch (ParserConfigurationException broken) {
            throw new IllegalStateException(broken);
        }
        builder.setErrorHandler(new DefaultHandler());
        serializer = ((DOMImplementationLS) builder.getDOMImplementation()).createLSSerializer();
        serializer.getDomConfig().setParameter("xml-declaration", false);
    }

    private static List<Step> steps(String path) {
        List<Step> steps = new ArrayList<>();
        for (String written : path.split("/", -1)) {
            Matcher parts = STEP.matcher(written);
            if (!written.isEmpty() && parts.matches()) {
                steps.add(new Step(parts.group(1), parts.group(2) == null ? 0 : Integer.parseInt(parts.group(2))));
            }
        }
        return steps;
    }

    @Override
    public void read(Text text, Items items) {
        Node document;
        try {
            // The text is decoded already, whatever encoding it declares.
            document = builder.parse(new InputSource(new StringReader(text.toString())));
        } catch (SAXException | IOException wrong) {
            throw new RowError("INVALID_XML", "The text is not XML without a DTD: " + wrong.getMessage(), text);
        }
        if (!rows.isEmpty() && follow(document, rows.subList(0, 1)).isEmpty()) {
            throw new RowError(
                    "WRONG_PATH", "The root element is not " + rows.getFirst().name(), text);
        }
        for (Node item : follow(document, rows)) {
            items.add();
            for (int field = 0; field < paths.size(); field++) {
                List<Node> found = follow(item, paths.get(field));
                if (found.size() > 1) {
                    throw new RowError(
                            "AMBIGUOUS_FIELD",
                            "The text holds " + fields.get(field).pathOrName()
                                    + " more than once. Choose one with [1], or use a Flatten",
                            text);
                }
                String content = found.isEmpty() ? null : content(found.getFirst());
                if (content != null && fields.get(field).type().kind() == Kind.STRING) {
                    items.set(field, value.set(content));
                } else if (content != null && !content.isBlank()) {
                    items.set(field, value.set(content.strip()));
                }
            }
        }
    }

    private @Nullable String content(Node node) {
        if (!(node instanceof Element element)) {
            return node.getNodeValue();
        }
        if (Set.of("true", "1").contains(element.getAttributeNS(XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI, "nil"))) {
            return null;
        }
        return matches(node, "*").isEmpty() ? node.getTextContent() : serializer.writeToString(node);
    }

    private static List<Node> follow(Node from, List<Step> path) {
        List<Node> reached = List.of(from);
        for (Step step : path) {
            List<Node> next = new ArrayList<>();
            for (Node node : reached) {
                List<Node> all = matches(node, step.name());
                if (step.position() == 0) {
                    next.addAll(all);
                } else if (step.position() <= all.size()) {
                    next.add(all.get(step.position() - 1));
                }
            }
            reached = next;
        }
        return reached;
    }

    private static List<Node> matches(Node node, String name) {
        List<Node> found = new ArrayList<>();
        if (name.equals(".") || name.equals("..")) {
            Node reached = name.equals(".") ? node : node.getParentNode();
            return reached == null ? found : List.of(reached);
        }
        NamedNodeMap attributes = name.startsWith("@") ? node.getAttributes() : null;
        for (int i = 0; attributes != null && i < attributes.getLength(); i++) {
            if (name.substring(1).equals(attributes.item(i).getLocalName())) {
                found.add(attributes.item(i));
            }
        }
        for (Node child = node.getFirstChild(); child != null; child = child.getNextSibling()) {
            if (child instanceof Element && (name.equals("*") || name.equals(child.getLocalName()))) {
                found.add(child);
            }
        }
        return found;
    }
}
