package dev.penstock.connectors.xml;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import dev.penstock.connectors.format.InputFile;
import dev.penstock.expression.error.Failure;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.codehaus.stax2.XMLInputFactory2;

/** Opens XML with a parser that reads no DTD and expands no entity of a file's own making. */
final class XmlInput {
    static final int MAX_DEPTH = 500;

    private XmlInput() {}

    static XMLStreamReader open(InputFile file) throws IOException {
        XMLInputFactory factory = new InputFactoryImpl();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
        try {
            return factory.createXMLStreamReader(file.stream());
        } catch (XMLStreamException wrong) {
            throw failure(file, wrong);
        }
    }

    static Failure failure(InputFile file, XMLStreamException wrong) {
        String place = wrong.getLocation() == null
                ? ""
                : " at line " + wrong.getLocation().getLineNumber();
        return Failure.data(file.name() + " cannot be read as XML" + place + ": "
                + String.valueOf(wrong.getMessage()).lines().findFirst().orElse(""));
    }

    static void requireShallow(int depth, InputFile file) {
        if (depth > MAX_DEPTH) {
            throw Failure.data(file.name() + " nests its elements over " + MAX_DEPTH + " deep");
        }
    }

    /** The steps of a path, without namespace prefixes and the dots that lead nowhere. */
    static List<String> steps(String path) {
        return Stream.of(path.split("/"))
                .filter(step -> !step.isEmpty() && !step.equals(".") && !step.equals("text()"))
                .map(step -> step.replaceFirst("^(@?).*:", "$1"))
                .toList();
    }
}
