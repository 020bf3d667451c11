package dev.penstock.connectors.format;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The columns of a nested format as the tree that their paths make, in the order of the columns. */
public record PathTree(Map<String, PathTree> children, List<FieldWriter> fields) {
    public PathTree() {
        this(new LinkedHashMap<>(), new ArrayList<>());
    }

    public PathTree at(List<String> path) {
        PathTree node = this;
        for (String name : path) {
            node = node.children.computeIfAbsent(name, key -> new PathTree());
        }
        return node;
    }
}
