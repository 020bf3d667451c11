package dev.penstock.cli.powercenter;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes exports for tests. Attributes are given as {@code NAME=value ~ NAME=value}, and columns as {@code NAME type precision scale}. */
final class Xml {
    static final String CSV = tag("FLATFILE", "DELIMITED=YES ~ DELIMITERS=, ~ QUOTE_CHARACTER=NONE ~ CODEPAGE=UTF-8");

    private final Map<String, String> kinds = new HashMap<>();
    private final StringBuilder parts = new StringBuilder();

    static String tag(String name, String attributes, String... children) {
        return Stream.of(attributes.split(" ~ "))
                        .filter(each -> !each.isEmpty())
                        .map(each -> each.split("=", 2))
                        .map(each -> " " + each[0] + " =\""
                                + each[1].replace("&", "&amp;")
                                        .replace("<", "&lt;")
                                        .replace("\"", "&quot;")
                                        .replace("\n", "&#xD;&#xA;")
                                + "\"")
                        .collect(Collectors.joining("", "<" + name, ">"))
                + String.join("", children) + "</" + name + ">\n";
    }

    static String export(String... folders) {
        return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<!DOCTYPE POWERMART SYSTEM \"powrmart.dtd\">\n"
                + tag("POWERMART", "CREATION_DATE=01/02/2025 03:04:05", tag("REPOSITORY", "NAME=R", folders));
    }

    static String folder(String name, String... objects) {
        return tag("FOLDER", "NAME=" + name, objects);
    }

    /** Each is {@code Name=value}. */
    static String settings(String tag, String... settings) {
        return Stream.of(settings)
                .map(each -> tag(tag, "NAME=" + each.replaceFirst("=", " ~ VALUE=")))
                .collect(Collectors.joining());
    }

    /** Further attributes may follow a column after a tilde. */
    static String fields(String tag, String attributes, String... columns) {
        return Stream.of(columns)
                .map(column -> {
                    String[] halves = column.split(" ~ ", 2);
                    String[] words = (halves[0] + " 0 0").split(" ");
                    return tag(
                            tag,
                            "NAME=%s ~ DATATYPE=%s ~ PRECISION=%s ~ SCALE=%s ~ %s ~ %s"
                                    .formatted(
                                            words[0],
                                            words[1],
                                            words[2],
                                            words[3],
                                            attributes,
                                            halves.length > 1 ? halves[1] : ""));
                })
                .collect(Collectors.joining());
    }

    static String ports(String type, String... columns) {
        return fields("TRANSFORMFIELD", "PORTTYPE=" + type, columns);
    }

    static String fileSource(String name, String... columns) {
        return tag(
                "SOURCE",
                "NAME=" + name + " ~ DBDNAME=DB ~ DATABASETYPE=Flat File",
                CSV,
                fields("SOURCEFIELD", "", columns));
    }

    static String fileTarget(String name, String... columns) {
        return tag("TARGET", "NAME=" + name + " ~ DATABASETYPE=Flat File", CSV, fields("TARGETFIELD", "", columns));
    }

    static String transformation(String name, String type, String... children) {
        return tag("TRANSFORMATION", "NAME=" + name + " ~ TYPE=" + type, children);
    }

    /** A workflow whose tasks, given as {@code NAME TYPE}, follow one another. */
    static String workflow(String name, List<String> tasks, String... children) {
        StringBuilder chain = new StringBuilder(tag("TASKINSTANCE", "NAME=Begin ~ TASKNAME=Begin ~ TASKTYPE=Start"));
        String before = "Begin";
        for (String task : tasks) {
            String[] words = task.split(" ", 2);
            if (words.length > 1) {
                chain.append(
                        tag("TASKINSTANCE", "NAME=%1$s ~ TASKNAME=%1$s ~ TASKTYPE=%2$s".formatted(words[0], words[1])));
            }
            chain.append(tag("WORKFLOWLINK", "FROMTASK=" + before + " ~ TOTASK=" + words[0]));
            before = words[0];
        }
        return tag("WORKFLOW", "NAME=" + name, chain + String.join("", children));
    }

    static String extension(String step, String kind, String driver, String... children) {
        return tag(
                "SESSIONEXTENSION",
                "SINSTANCENAME=%s ~ TRANSFORMATIONTYPE=%s ~ SUBTYPE=%s".formatted(step, kind, driver),
                children);
    }

    Xml instance(String name, String kind, String attributes, String... children) {
        kinds.put(name, kind);
        parts.append(
                tag("INSTANCE", "NAME=%s ~ TRANSFORMATION_TYPE=%s ~ %s".formatted(name, kind, attributes), children));
        return this;
    }

    Xml source(String name) {
        return instance(name, "Source Definition", "DBDNAME=DB ~ TRANSFORMATION_NAME=" + name);
    }

    Xml target(String name, String... settings) {
        return instance(name, "Target Definition", "TRANSFORMATION_NAME=" + name, settings("TABLEATTRIBUTE", settings));
    }

    /** @param type may have attributes after a tilde */
    Xml step(String name, String type, String... children) {
        parts.append(transformation(name, type, children));
        return instance(name, type.split(" ~ ", 2)[0], "TRANSFORMATION_NAME=" + name);
    }

    /** Each port is {@code NAME} or {@code FROM>TO}. */
    Xml link(String from, String to, String ports) {
        for (String port : ports.split(" ", -1)) {
            parts.append(tag(
                    "CONNECTOR",
                    "FROMINSTANCE=%s ~ FROMINSTANCETYPE=%s ~ FROMFIELD=%s ~ TOINSTANCE=%s ~ TOINSTANCETYPE=%s ~ TOFIELD=%s"
                            .formatted(
                                    from,
                                    kinds.get(from),
                                    port.replaceFirst(">.*", ""),
                                    to,
                                    kinds.get(to),
                                    port.replaceFirst(".*>", ""))));
        }
        return this;
    }

    String as(String tag, String name, String... more) {
        return tag(tag, "NAME=" + name, parts + String.join("", more));
    }
}
