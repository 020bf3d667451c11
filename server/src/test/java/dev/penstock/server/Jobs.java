package dev.penstock.server;

/** Small definitions for tests of the server. */
public final class Jobs {
    /** The workflow "wait", which runs until it is stopped. */
    public static final String WAIT = "{kind: workflow, name: wait, tasks: [{kind: timer, name: pause, after: 1h}]}";

    private Jobs() {}

    /** The workflow "wf": a timer, then the session "s", which copies the rows of ID and DAY whose ID is not 0. */
    public static String copy(String from, String to, int errorLimit) {
        return """
                {kind: source, name: days, file: '%s', columns: [ID integer, DAY string]}
                ---
                {kind: target, name: dates, file: '%s', columns: [ID integer, D date]}
                ---
                kind: mapping
                name: m
                parameters: [{name: $$LAST, type: integer, value: '0', aggregation: max}]
                steps:
                  - {kind: source, name: days}
                  - {kind: filter, name: real, condition: ID <> 0}
                  - {kind: expression, name: parse, ports: [ID integer, DAY string, "D date = TO_DATE(DAY, 'DD/MM/YYYY')", 'var seen integer = SETMAXVARIABLE($$LAST, ID)']}
                  - {kind: target, name: dates}
                links: [days -> real, real -> parse, parse -> dates]
                ---
                {kind: session, name: s, mapping: m, errorLimit: %d}
                ---
                {kind: workflow, name: wf, tasks: [{kind: timer, name: first, after: 0s}, {kind: session, name: s}]}
                """.formatted(from, to, errorLimit);
    }
}
