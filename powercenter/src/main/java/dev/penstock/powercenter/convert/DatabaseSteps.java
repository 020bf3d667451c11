package dev.penstock.powercenter.convert;

import dev.penstock.model.Names;
import dev.penstock.model.step.Port;
import dev.penstock.model.step.Sql;
import dev.penstock.model.step.StoredProcedure;
import dev.penstock.powercenter.xml.PortXml;
import dev.penstock.powercenter.xml.TransformationXml;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Converts the SQL and Stored Procedure transformations. */
final class DatabaseSteps {
    private static final String PASSED_ON = "_output";
    private static final int DEFAULT_MAX_ROWS = 600;
    private static final Map<String, StoredProcedure.When> MOMENTS = Map.of(
            "Normal", StoredProcedure.When.EACH_ROW,
            "Source Pre Load", StoredProcedure.When.BEFORE_SOURCE,
            "Source Post Load", StoredProcedure.When.AFTER_SOURCE,
            "Target Pre Load", StoredProcedure.When.BEFORE_TARGET,
            "Target Post Load", StoredProcedure.When.AFTER_TARGET);

    private DatabaseSteps() {}

    static Sql sql(TransformationXml xml, String name, Attributes settings, Wiring wiring) {
        Findings findings = settings.findings();
        settings.overriddenBy(xml.extensions).skip("Is_Stats_Option_Selected");
        if (settings.number("Connection_Type", 0) != 0) {
            findings.refuse("a connection that each row names is not supported");
        }
        settings.noteUnless("Auto_Commit", "FALSE", "the statements commit with the session");
        Map<String, PortXml> byName = Names.index(xml.ports, port -> port.name);
        List<Port> ports = new ArrayList<>();
        Set<String> copies = Names.set();
        for (PortXml port : xml.ports.stream().filter(each -> each.is("INPUT")).toList()) {
            boolean passes = byName.containsKey(port.name + PASSED_ON) && copies.add(port.name + PASSED_ON);
            if (passes) {
                wiring.output(port.name + PASSED_ON, null, port.name);
            }
            ports.add(Ports.of(port, passes ? Port.Direction.THROUGH : Ports.direction(port), null, findings));
        }
        ports.addAll(Ports.plain(
                xml.ports.stream().filter(port -> !port.is("INPUT") && !copies.contains(port.name)), findings));
        Function<String, @Nullable String> ifThere = port -> byName.containsKey(port) ? port : null;
        boolean isScript = settings.is("SQL_Mode", "1");
        String query = settings.code("SQL_Query");
        return new Sql(
                name,
                Values.code(xml.description),
                null,
                isScript ? null : query,
                isScript ? "ScriptName" : null,
                ports,
                ifThere.apply(isScript ? "ScriptError" : "SQLError"),
                ifThere.apply("NumRowsAffected"),
                ifThere.apply("ScriptResult"),
                settings.flag("Is_Continue_On_Error_Selected"),
                Math.clamp(settings.number("Max_Out_Row_Count", DEFAULT_MAX_ROWS), 0, Integer.MAX_VALUE),
                !settings.flag("Is Active", true));
    }

    static StoredProcedure procedure(TransformationXml xml, String name, Attributes settings) {
        settings.skip("Subsecond Precision");
        return new StoredProcedure(
                name,
                Values.code(xml.description),
                Values.connection(settings.raw("Connection Information")),
                settings.text("Stored Procedure Name"),
                Ports.plain(xml.ports.stream(), settings.findings()),
                xml.ports.stream()
                        .filter(port -> port.is("RETURN"))
                        .map(port -> port.name)
                        .findFirst()
                        .orElse(null),
                settings.choice("Stored Procedure Type", StoredProcedure.When.EACH_ROW, MOMENTS),
                settings.code("Call Text"),
                Math.clamp(settings.number("Execution Order", 0), 0, Integer.MAX_VALUE));
    }
}
