package dev.penstock.powercenter.convert;

import dev.penstock.model.Names;
import dev.penstock.powercenter.parameters.ServiceVariables;
import dev.penstock.powercenter.xml.AttributeXml;
import dev.penstock.powercenter.xml.MappingXml;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * PowerCenter pastes every parameter into SQL as text. Penstock keeps values data unless a parameter is declared to be
 * code, so those that the author put where only a condition or a clause can stand are declared so.
 */
final class SqlFragments {
    private static final Set<String> SQL_SETTINGS = Set.of(
            "Sql Query",
            "Source Filter",
            "User Defined Join",
            "Pre SQL",
            "Post SQL",
            "Lookup Sql Override",
            "Lookup Source Filter",
            "Update Override");
    private static final Pattern FRAGMENT = Pattern.compile(
            "(?i)(?:^|[);]|\\b(?:WHERE|AND|OR|NOT|ON|HAVING|BY)\\b)[\\s(]*+(\\$\\$\\w++)(?!\\s*+(?:[=<>!|.]|(?:IN|LIKE|BETWEEN|IS|NOT)\\b))");

    private SqlFragments() {}

    /** Leaves out those that a port reads too, since that would then take their text for an expression. */
    static Set<String> of(MappingXml mapping) {
        Set<String> names = Names.set();
        List<AttributeXml> settings = Stream.concat(
                        mapping.transformations.stream().flatMap(each -> each.attributes.stream()),
                        mapping.instances.stream().flatMap(each -> each.attributes.stream()))
                .toList();
        settings.stream()
                .filter(setting -> SQL_SETTINGS.contains(setting.name))
                .flatMap(setting -> FRAGMENT.matcher(setting.value.replaceAll("(?i)\\bBETWEEN\\b.*?\\bAND\\b", "="))
                        .results())
                .forEach(found -> names.add(found.group(1)));
        if (!names.isEmpty()) {
            Stream.of(
                            settings.stream()
                                    .filter(setting -> !SQL_SETTINGS.contains(setting.name))
                                    .map(setting -> setting.value),
                            mapping.transformations.stream()
                                    .flatMap(each -> each.ports.stream())
                                    .map(port -> port.expression),
                            mapping.transformations.stream()
                                    .flatMap(each -> each.groups.stream())
                                    .map(group -> group.expression))
                    .flatMap(Function.identity())
                    .forEach(expression -> ServiceVariables.namedIn(expression).forEach(names::remove));
        }
        return names;
    }
}
