package dev.penstock.cli.powercenter;

import dev.penstock.expression.Kind;
import dev.penstock.expression.Type;
import dev.penstock.expression.value.DateFormat;
import dev.penstock.expression.value.DateTime;
import dev.penstock.expression.value.Text;
import dev.penstock.model.Binding;
import dev.penstock.model.Column;
import dev.penstock.model.Dataset;
import dev.penstock.model.Names;
import dev.penstock.model.Session;
import dev.penstock.model.Source;
import dev.penstock.model.Target;
import dev.penstock.model.catalog.Filed;
import dev.penstock.model.file.Delimited;
import dev.penstock.model.file.FileFormat;
import dev.penstock.model.file.FixedWidth;
import dev.penstock.model.file.Storage;
import dev.penstock.model.file.XmlFile;
import dev.penstock.model.graph.Graph;
import dev.penstock.model.graph.InheritedBindings;
import dev.penstock.model.step.Lookup;
import dev.penstock.model.step.SourceInstance;
import dev.penstock.model.step.TargetInstance;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Makes up the tables and files of a mapping. Row n holds n everywhere, so that keys meet, except in a column that the
 * mapping compares with constants, which holds those in turn.
 */
final class GeneratedInput {
    private static final int ROWS = 6;
    private static final Pattern COMPARISON =
            Pattern.compile("(?i)(\\w++)\\)*+\\s*+(?:=|\\s+IN\\s*\\(|,)\\s*+(?:'([^']*+)'|(\\d++)\\b)");
    private static final Pattern OWNED_TABLE = Pattern.compile("(?i)(?:FROM|JOIN|INTO|UPDATE|,)\\s+(\\w+)\\.(\\w+)");

    private final Graph graph;
    private final Session session;
    private final Path folder;
    private final String text;
    private final Map<String, List<String>> constants = Names.map();
    private final Map<String, Map<String, Type>> tables = Names.map();
    private final Map<String, Integer> rowsOf = Names.map();
    private final List<String> arguments = new ArrayList<>();

    GeneratedInput(Graph graph, Session session, Path folder) {
        this.session = InheritedBindings.complete(session, graph, Map.of());
        this.graph = graph;
        this.folder = folder;
        text = graph.mapping().steps() + " " + session.bindings();
        COMPARISON
                .matcher(text)
                .results()
                .filter(found -> found.group(2) != null || found.group().contains("="))
                .forEach(found -> constants
                        .computeIfAbsent(found.group(1), name -> new ArrayList<>())
                        .add(Objects.requireNonNullElse(found.group(2), found.group(3))));
    }

    /** Gives the arguments of a run on what it made. */
    List<String> makeIn(Database database) throws IOException, SQLException {
        Map<String, List<Dataset>> xmlViews = new TreeMap<>();
        for (Graph.Node node : graph.nodes()) {
            switch (node.step()) {
                case SourceInstance source -> {
                    Dataset dataset = definition(Source.class, source.sourceName());
                    if (dataset.format() instanceof XmlFile) {
                        xmlViews.computeIfAbsent(
                                        Objects.requireNonNullElse(source.fileOf(), source.name()),
                                        step -> new ArrayList<>())
                                .add(dataset);
                    } else {
                        add(node.name(), dataset, ROWS);
                    }
                }
                case TargetInstance target -> add(node.name(), definition(Target.class, target.targetName()), 0);
                // With half the keys, so that some rows match and some are new.
                case Lookup lookup -> add(node.name(), lookup.dataset(graph.folder()), ROWS / 2);
                default -> {}
            }
        }
        for (Map.Entry<String, List<Dataset>> views : xmlViews.entrySet()) {
            Files.writeString(bind(views.getKey()), xml(views.getValue()));
        }
        addOtherTables();
        fill(database);
        graph.mapping().parameters().stream()
                .filter(parameter -> parameter.value() == null)
                .forEach(parameter -> arguments.add("--param=" + parameter.name() + "="
                        + (parameter.type().kind().isTime() ? "01/01/2000" : "1")));
        return arguments;
    }

    private Dataset definition(Class<? extends Dataset> type, String name) {
        return (Dataset) graph.folder().locate(type, name).orElseThrow().definition();
    }

    private Path bind(String step) {
        Path file = folder.resolve("file" + arguments.size());
        arguments.add("--file=" + step + "=" + file);
        return file;
    }

    private void add(String step, Dataset dataset, int rows) throws IOException {
        Binding binding = session.binding(step);
        FileFormat format = binding.format() != null ? binding.format() : dataset.format();
        if (format == null) {
            String table = (binding.schema() == null ? "" : binding.schema() + ".")
                    + Objects.requireNonNullElse(binding.table(), tableOf(dataset));
            addColumns(table, dataset);
            rowsOf.merge(table, rows, Math::max);
            return;
        }
        Path file = bind(step);
        if (rows > 0) {
            StringBuilder lines = new StringBuilder();
            for (int row = 1; row <= rows; row++) {
                lines.append(line(dataset.columns(), format, row));
            }
            String skipped = format instanceof FixedWidth fixed
                    ? line(dataset.columns(), format, 1).repeat(fixed.skipLines())
                    : "heading\n".repeat(((Delimited) format).skipLines());
            Files.writeString(file, skipped + lines, format.charset());
        }
    }

    private static String tableOf(Dataset dataset) {
        return Objects.requireNonNullElse(dataset.table(), dataset.name());
    }

    private void addColumns(String table, Dataset dataset) {
        dataset.columns()
                .forEach(column ->
                        tables.computeIfAbsent(table, name -> Names.map()).putIfAbsent(column.name(), column.type()));
    }

    /** Hand-written SQL reads tables and columns that only the folder's other definitions describe. */
    private void addOtherTables() {
        Set<String> words = Names.set();
        words.addAll(List.of(text.split("\\W+")));
        for (Filed filed : graph.folder().catalog().all(Dataset.class)) {
            Dataset dataset = (Dataset) filed.definition();
            if (dataset.format() == null && words.contains(tableOf(dataset))) {
                addColumns(tableOf(dataset), dataset);
                rowsOf.putIfAbsent(tableOf(dataset), ROWS);
            }
        }
    }

    private void fill(Database database) throws SQLException {
        for (Map.Entry<String, Map<String, Type>> table : tables.entrySet()) {
            if (table.getKey().contains(".")) {
                database.sql("CREATE SCHEMA IF NOT EXISTS " + table.getKey().replaceFirst("\\..*", ""));
            }
            String name = '"' + table.getKey().toUpperCase(Locale.ROOT).replace(".", "\".\"") + '"';
            database.sql(table.getValue().entrySet().stream()
                    .map(column -> '"' + column.getKey().toUpperCase(Locale.ROOT) + "\" " + sqlType(column.getValue()))
                    .collect(Collectors.joining(", ", "CREATE TABLE " + name + " (", ")")));
            for (int row = 1; row <= rowsOf.get(table.getKey()); row++) {
                int n = row;
                database.sql(table.getValue().entrySet().stream()
                        .map(column ->
                                "'" + value(column.getKey(), column.getValue(), n, "YYYY-MM-DD HH24:MI:SS") + "'")
                        .collect(Collectors.joining(", ", "INSERT INTO " + name + " VALUES (", ")")));
            }
        }
        Set<String> owned = Names.set();
        for (MatchResult found : OWNED_TABLE.matcher(text).results().toList()) {
            String name = found.group(1) + "." + found.group(2);
            if (tables.containsKey(found.group(2))
                    && !tables.containsKey(name)
                    && !tables.containsKey(found.group(1))
                    && owned.add(name)) {
                database.sql(
                        "CREATE SCHEMA IF NOT EXISTS " + found.group(1),
                        "CREATE VIEW " + name + " AS SELECT * FROM PUBLIC." + found.group(2));
            }
        }
    }

    static String sqlType(Type type) {
        return switch (type.kind()) {
            case STRING -> type.precision() == 0 ? "VARCHAR" : "VARCHAR(" + type.precision() + ")";
            case DECIMAL ->
                type.precision() == 0 ? "DECFLOAT" : "NUMERIC(" + type.precision() + ", " + type.scale() + ")";
            case DOUBLE -> "DOUBLE PRECISION";
            case DATETIME -> "TIMESTAMP";
            default -> type.kind().name();
        };
    }

    private String value(String name, Type type, int row, String dateFormat) {
        if (type.kind().isTime()) {
            return DateFormat.of(dateFormat)
                    .format(new DateTime().set(LocalDateTime.of(2024, 1, row, 0, 0)), new Text().clear())
                    .toString();
        }
        boolean isText = type.kind() == Kind.STRING;
        int room = type.precision() == 0 ? 9 : isText ? type.precision() : type.precision() - type.scale();
        List<String> fitting = constants.getOrDefault(name, List.of()).stream()
                .filter(constant -> !constant.isEmpty()
                        && constant.length() <= room
                        && constant.matches(isText ? "[\\w *]+" : "\\d+"))
                .distinct()
                .toList();
        if (row <= fitting.size()) {
            return fitting.get(row - 1);
        }
        if (isText && room >= 8 && name.matches("(?i).*(DATE|DTE).*")) {
            return "2024010" + row;
        }
        return room == 0 ? "0." + row : Integer.toString(row);
    }

    private String line(List<Column> all, FileFormat format, int row) {
        List<Column> columns = all.stream()
                .filter(column -> column.holds() == Column.Holds.FIELD)
                .toList();
        List<String> values = columns.stream()
                .map(column -> value(
                        column.name(),
                        column.type(),
                        row,
                        Objects.requireNonNullElse(
                                column.format(), Objects.requireNonNullElse(format.dateFormat(), "YYYY-MM-DD"))))
                .toList();
        if (format instanceof Delimited delimited) {
            return String.join(delimited.delimiters().getFirst(), values) + "\n";
        }
        FixedWidth fixed = (FixedWidth) format;
        StringBuilder record = new StringBuilder(" ".repeat(fixed.length(columns)));
        List<FixedWidth.Place> places = fixed.places(columns);
        for (int i = columns.size() - 1; i >= 0; i--) {
            FixedWidth.Place place = places.get(i);
            String blank = (columns.get(i).storage() == Storage.TEXT ? " " : "0").repeat(place.width());
            String padded = columns.get(i).storage() == Storage.TEXT
                    ? (values.get(i) + blank).substring(0, place.width())
                    : (blank + values.get(i)).substring(values.get(i).length());
            record.replace(place.offset(), place.end(), padded);
        }
        return record + "\n".repeat(fixed.records() == FixedWidth.Records.FIXED ? fixed.gap() : 1);
    }

    /** One row of each view, nested along the longest path. */
    private static String xml(List<Dataset> views) {
        Map<String, Dataset> byPath = new HashMap<>();
        views.forEach(view -> byPath.put(((XmlFile) view.format()).rows(), view));
        String document = "";
        for (Path path = Path.of(Collections.max(byPath.keySet(), Comparator.comparing(String::length)));
                path != null;
                path = path.getParent()) {
            String children = Stream.ofNullable(byPath.get(path.toString()))
                    .flatMap(view -> view.columns().stream())
                    .filter(column -> column.path().matches("\\./\\w+"))
                    .map(column -> "<%1$s>1</%1$s>".formatted(column.path().substring(2)))
                    .collect(Collectors.joining());
            document = "<%1$s>%2$s</%1$s>".formatted(path.getFileName(), children + document);
        }
        return document;
    }
}
