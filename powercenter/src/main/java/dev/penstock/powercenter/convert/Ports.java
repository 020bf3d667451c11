package dev.penstock.powercenter.convert;

import dev.penstock.model.step.Port;
import dev.penstock.powercenter.xml.PortXml;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Converts ports. */
final class Ports {
    /** What the Designer gives every output port, and which means that it has no default. */
    private static final String NO_DEFAULT = "ERROR('transformation error')";

    private Ports() {}

    static Port.Direction direction(PortXml port) {
        if (port.is("LOCAL VARIABLE")) {
            return Port.Direction.VARIABLE;
        }
        if (port.is("INPUT")) {
            return port.is("OUTPUT") ? Port.Direction.THROUGH : Port.Direction.INPUT;
        }
        return Port.Direction.OUTPUT;
    }

    static Port of(PortXml port, Port.Direction direction, @Nullable String expression, Findings findings) {
        return new Port(
                port.name,
                Types.of(port, findings),
                direction,
                expression,
                port.defaultValue.strip().equalsIgnoreCase(NO_DEFAULT) || port.is("GENERATED KEY")
                        ? null
                        : Values.code(port.defaultValue),
                Values.code(port.description));
    }

    /** Ports that compute nothing. */
    static List<Port> plain(Stream<PortXml> ports, Findings findings) {
        return ports.map(port -> of(port, direction(port), null, findings)).toList();
    }

    /** Ports whose outputs and variables have expressions. One without is NULL. */
    static List<Port> computed(List<PortXml> ports, Findings findings) {
        return ports.stream()
                .map(port -> {
                    boolean computes = !port.is("INPUT") && !port.expressionType.equals("RANKINDEX");
                    String expression = Values.expression(port.expression, "NULL");
                    return of(port, direction(port), computes ? expression : null, findings);
                })
                .toList();
    }

    static List<Port> through(Stream<PortXml> ports, Findings findings) {
        return ports.map(port -> of(port, Port.Direction.THROUGH, null, findings))
                .toList();
    }
}
