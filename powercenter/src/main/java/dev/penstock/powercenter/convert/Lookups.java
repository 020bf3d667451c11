package dev.penstock.powercenter.convert;

import dev.penstock.model.Names;
import dev.penstock.model.file.FileFormat;
import dev.penstock.model.step.DynamicCache;
import dev.penstock.model.step.Lookup;
import dev.penstock.model.step.Port;
import dev.penstock.powercenter.xml.PortXml;
import dev.penstock.powercenter.xml.TransformationXml;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Converts a Lookup. */
final class Lookups {
    static final Map<String, Lookup.OnMultiple> POLICIES = Map.of(
            "Use First Value", Lookup.OnMultiple.FIRST,
            "Use Last Value", Lookup.OnMultiple.LAST,
            "Use Any Value", Lookup.OnMultiple.ANY,
            "Use All Values", Lookup.OnMultiple.ALL,
            "Report Error", Lookup.OnMultiple.ERROR);

    private Lookups() {}

    static Lookup of(TransformationXml xml, String name, Attributes settings, Wiring wiring) {
        Findings findings = settings.findings();
        boolean isFile = settings.is("Source Type", "Flat File");
        boolean isPipeline = settings.is("Source Type", "Source Qualifier");
        boolean isTable = !isFile && !isPipeline;
        settings.expect("Source Type", "Database", "Flat File", "Source Qualifier");
        settings.expect("Synchronize Dynamic Cache", "NO");
        notePersistence(settings);
        String condition = settings.code("Lookup condition", "");
        if (isFile && condition.matches("(?s).*[<>].*")) {
            findings.note("a NULL in an inequality matches nothing, whatever the null ordering");
        }
        boolean ignoreCase = !settings.flag("Case Sensitive String Comparison", true) && !isTable;
        FileFormat format = isFile
                ? FileFormats.of(Objects.requireNonNullElseGet(xml.file, FileFormats::commaSeparated), false, settings)
                : null;
        String query = isTable ? settings.code("Lookup Sql Override") : null;
        DynamicCache dynamic = settings.flag("Dynamic Lookup Cache") ? dynamic(xml, condition, settings, wiring) : null;
        boolean uncached = !settings.flag("Lookup caching enabled", true) && isTable;
        if (uncached) {
            findings.note(
                    "though it is not cached, it compares as a cache does and does not see the rows that its own part of the load order writes; for those, use a dynamic cache");
        }
        Lookup lookup = new Lookup(
                name,
                Values.code(xml.description),
                null,
                null,
                isPipeline ? settings.code("Lookup table name", "") : null,
                isTable ? settings.text("Lookup table name") : null,
                null,
                format,
                isTable ? Values.connection(settings.raw("Connection Information")) : null,
                columns(xml)
                        .map(port -> Ports.of(
                                port,
                                port.is("OUTPUT") ? Port.Direction.THROUGH : Port.Direction.INPUT,
                                null,
                                findings))
                        .toList(),
                condition,
                null,
                Ports.plain(xml.ports.stream().filter(port -> port.is("INPUT") && !port.is("LOOKUP")), findings),
                columns(xml)
                        .filter(port -> port.is("RETURN"))
                        .map(port -> port.name)
                        .findFirst()
                        .orElse(null),
                settings.choice("Lookup policy on multiple match", Lookup.OnMultiple.ANY, POLICIES),
                false,
                ignoreCase,
                uncached && query == null && dynamic == null,
                isTable ? settings.code("Lookup Source Filter") : null,
                query,
                dynamic);
        // Each of these belongs to another kind of lookup, or changes only how the cache is built.
        settings.skip(
                "Lookup table name",
                "Lookup Sql Override",
                "Lookup Source Filter",
                "Connection Information",
                "Datetime Format",
                "Thousand Separator",
                "Decimal Separator",
                "Null ordering",
                "Sorted Input",
                "Subsecond Precision",
                "Insert Else Update",
                "Update Else Insert",
                "Output Old Value On Update",
                "Update Dynamic Cache Condition");
        return lookup;
    }

    static void notePersistence(Attributes settings) {
        settings.noteUnless("Lookup cache persistent", "NO", "every run reads the lookup afresh, so it is never stale");
    }

    private static Stream<PortXml> columns(TransformationXml xml) {
        return xml.ports.stream().filter(port -> port.is("LOOKUP"));
    }

    private static DynamicCache dynamic(TransformationXml xml, String condition, Attributes settings, Wiring wiring) {
        xml.ports.stream()
                .filter(port -> port.is("DYNLOOKUP"))
                .forEach(port -> wiring.output(port.name, null, DynamicCache.OUTCOME));
        Set<String> compared = Names.set();
        compared.addAll(List.of(condition.split("[\\s=]+")));
        List<DynamicCache.Feed> feeds = new ArrayList<>();
        for (PortXml column :
                columns(xml).filter(port -> !compared.contains(port.name)).toList()) {
            String value = Values.code(column.refField.isBlank() ? column.expression : column.refField);
            if (value == null) {
                settings.findings().refuse("the export names no associated port for " + column.name);
            } else {
                feeds.add(new DynamicCache.Feed(
                        column.name,
                        value.equalsIgnoreCase("Sequence-ID") ? null : value,
                        Values.yes(column.ignoreNull),
                        Values.yes(column.ignoreInComparison)));
            }
        }
        return new DynamicCache(
                settings.flag("Insert Else Update"),
                settings.flag("Update Else Insert"),
                settings.flag("Output Old Value On Update"),
                settings.is("Update Dynamic Cache Condition", "TRUE")
                        ? null
                        : settings.code("Update Dynamic Cache Condition"),
                feeds);
    }
}
