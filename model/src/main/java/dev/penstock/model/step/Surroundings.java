package dev.penstock.model.step;

import dev.penstock.model.Definition;
import dev.penstock.model.Names;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a step may ask while it works out its ports. */
public interface Surroundings {
    /** The ports that whole-step links offer to an input group. */
    List<Port> offered(String group);

    /** Reports a problem and gives null if there is none. */
    <T extends Definition> @Nullable T find(Class<T> type, String name);

    /**
     * A step that declares no input port takes every port offered to it, and passes each on unless it declares an output
     * of that name.
     */
    default List<Port> complete(String group, List<Port> declared) {
        if (declared.stream().anyMatch(Port::enters)) {
            return declared;
        }
        Set<String> own = Names.index(declared, Port::name).keySet();
        Stream<Port> taken = offered(group).stream()
                .map(port -> Port.of(
                        port.name(),
                        port.type(),
                        own.contains(port.name()) ? Port.Direction.INPUT : Port.Direction.THROUGH));
        return Stream.concat(taken, declared.stream()).toList();
    }

    default List<Port> complete(List<Port> declared) {
        return complete(Shape.MAIN, declared);
    }
}
