package dev.penstock.connectors.jdbc;

import java.util.List;

/** The statements of a change through a temporary table. In them the target is {@code t}, and that table {@code s}. */
public interface Staging {
    String tableName(int number);

    /** Makes an empty table of these terms over the target. It must not commit. */
    String create(String staged, String terms, String target);

    /** Readies it for the next set of rows. */
    default String empty(String staged) {
        return "DELETE FROM " + staged;
    }

    /** @param assignments each {@code column = value} */
    String update(String target, String staged, List<String> assignments, String match);

    String delete(String target, String staged, String match);
}
