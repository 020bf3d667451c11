package dev.penstock.model.step;

import java.util.List;

/**
 * The ports of a step, in groups. A run feeds the input groups one after the other, in this order.
 *
 * @param passive one row leaves for each that enters, errors aside, so branches of such steps may rejoin
 */
public record Shape(List<Group> inputs, List<Group> outputs, List<Port> variables, boolean passive) {
    /** The name of a step's only input or output group. */
    public static final String MAIN = "";

    public record Group(String name, List<Port> ports) {}

    /** One group in and one out, sorted by the ports' directions. */
    public static Shape of(List<Port> ports, boolean passive) {
        return new Shape(
                List.of(new Group(MAIN, ports.stream().filter(Port::enters).toList())),
                List.of(new Group(MAIN, ports.stream().filter(Port::leaves).toList())),
                ports.stream()
                        .filter(port -> port.direction() == Port.Direction.VARIABLE)
                        .toList(),
                passive);
    }

    public static Shape active(List<Group> inputs, List<Group> outputs) {
        return new Shape(inputs, outputs, List.of(), false);
    }
}
