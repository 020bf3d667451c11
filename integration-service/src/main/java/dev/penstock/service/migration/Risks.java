package dev.penstock.service.migration;

import dev.penstock.expression.Kind;
import dev.penstock.expression.Type;
import dev.penstock.model.Column;
import dev.penstock.model.Names;
import dev.penstock.model.Session;
import dev.penstock.model.catalog.Filed;
import dev.penstock.model.file.Delimited;
import dev.penstock.model.graph.Graph;
import dev.penstock.model.step.Port;
import dev.penstock.model.step.SourceQualifier;
import dev.penstock.model.step.TargetInstance;
import dev.penstock.model.step.UpdateStrategy;
import dev.penstock.model.workflow.CommandTask;
import dev.penstock.model.workflow.EmailTask;
import dev.penstock.model.workflow.SessionTask;
import dev.penstock.model.workflow.Task;
import dev.penstock.model.workflow.TaskGraph;
import dev.penstock.model.workflow.WorkletTask;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds, without any data, the places where a safe default can stop a run that PowerCenter would finish. */
final class Risks {
    private final Set<MigrationReport.Risk> found = new LinkedHashSet<>();

    List<MigrationReport.Risk> all() {
        return List.copyOf(found);
    }

    private void add(Filed about, @Nullable String step, @Nullable String port, String event) {
        found.add(new MigrationReport.Risk(about.folder(), about.label(), step, port, event));
    }

    void ofSession(Filed user, Session session, Filed mapping, Graph graph) {
        Session.PowerCenterRules rules = session.powerCenter();
        if (rules != null && rules.stopOnErrors() != 1) {
            add(
                    user,
                    null,
                    null,
                    "the first row error fails the run and rolls it back; PowerCenter "
                            + (rules.stopOnErrors() == 0 ? "never stops" : "stops at " + rules.stopOnErrors()));
        }
        graph.mapping().parameters().stream()
                .filter(parameter -> parameter.value() == null && parameter.aggregation() == null)
                .forEach(parameter ->
                        add(mapping, null, parameter.name(), "a parameter without a value is refused, not empty"));
        boolean changesRows = switch (session.treatRowsAs()) {
            case INSERT -> false;
            case UPDATE, DELETE -> true;
            case DATA_DRIVEN -> graph.nodes().stream().anyMatch(node -> node.step() instanceof UpdateStrategy);
        };
        for (Graph.Node node : graph.nodes()) {
            node.wires().forEach(wire -> ofLink(mapping, node, wire, session.doubles()));
            Stream.concat(
                            node.shape().variables().stream(),
                            node.shape().outputs().stream().flatMap(group -> group.ports().stream()))
                    .filter(Risks::mayComputeTooMuch)
                    .forEach(port ->
                            add(mapping, node.name(), port.name(), "computed text that is too long is not cut"));
            Place.of(node, graph, session).ifPresent(place -> ofPlace(user, node.name(), place, changesRows));
        }
    }

    private static boolean mayComputeTooMuch(Port port) {
        String expression = port.expression();
        return expression != null
                && port.type().kind() == Kind.STRING
                && !(expression.matches("'[^']*'")
                        && expression.length() - 2 <= port.type().precision())
                && !expression.equalsIgnoreCase("NULL");
    }

    private void ofLink(Filed mapping, Graph.Node node, Graph.Wire wire, boolean doubles) {
        Type from = wire.fromPort().type();
        Type to = wire.toPort().type();
        String port = wire.toPort().name();
        if (to.kind() == Kind.STRING && to.precision() > 0 && length(from) > to.precision()) {
            add(mapping, node.name(), port, "text that is too long for the port is not cut");
        } else if (from.kind() == Kind.STRING && to.kind().isNumber()) {
            add(mapping, node.name(), port, "text that is not wholly a number is not taken for its leading digits");
        } else if (!doubles
                && from.kind() == Kind.DECIMAL
                && to.kind() == Kind.DECIMAL
                && from.scale() > to.scale()
                && !(node.step() instanceof TargetInstance)) {
            add(mapping, node.name(), port, "digits that the port cannot hold are not dropped");
        } else if (from.kind() == Kind.DECIMAL
                && from.precision() > 15
                && node.step() instanceof SourceQualifier
                && (doubles || to.kind() == Kind.DOUBLE)) {
            add(mapping, node.name(), port, "a number of over 15 digits is not rounded to a double");
        }
    }

    /** The most characters that a value takes as text. */
    private static int length(Type type) {
        return switch (type.kind()) {
            case STRING, BINARY -> type.precision() == 0 ? Integer.MAX_VALUE : type.precision();
            case SMALLINT -> 6;
            case INTEGER -> 11;
            case BIGINT -> 20;
            case DECIMAL, DOUBLE -> Math.max(type.precision() + 2, 17);
            case DATE, DATETIME, INSTANT -> 26;
            case BOOLEAN, ANY -> 1;
        };
    }

    private void ofPlace(Filed user, String step, Place place, boolean changesRows) {
        if (place.format() == null) {
            if (place.writes() && changesRows) {
                add(user, step, null, "an update or delete that matches no row is not passed over");
            }
            return;
        }
        if (!place.writes() && place.format() instanceof Delimited) {
            add(user, step, null, "a row with too few or too many fields is not padded or cut");
        }
        for (Column column : place.columns()) {
            boolean isText = column.type().kind() == Kind.STRING;
            if (!place.writes() && !isText) {
                add(user, step, column.name(), "a field that is no valid number or date does not skip its row");
            } else if (!place.writes() && place.format() instanceof Delimited) {
                add(user, step, column.name(), "a field that is too long is not cut");
            } else if (place.writes()
                    && isText
                    && place.format() instanceof Delimited file
                    && file.quoteOrDefault().isEmpty()) {
                add(user, step, column.name(), "a value that holds the delimiter is not written unquoted");
            }
        }
    }

    void ofTasks(Filed about, TaskGraph graph) {
        Set<String> goesOn = Names.set();
        graph.links().stream().filter(link -> link.condition() == null).forEach(link -> goesOn.add(link.from()));
        for (Task task : graph.tasks()) {
            boolean canFail = task instanceof SessionTask
                    || task instanceof CommandTask
                    || task instanceof WorkletTask
                    || task instanceof EmailTask;
            if (canFail && !task.optionsOrDefault().optional()) {
                if (!task.optionsOrDefault().failParent()) {
                    add(about, task.name(), null, "its failure fails the workflow");
                }
                if (goesOn.contains(task.name())) {
                    add(about, task.name(), null, "its failure blocks its links that have no condition");
                }
            }
        }
    }
}
