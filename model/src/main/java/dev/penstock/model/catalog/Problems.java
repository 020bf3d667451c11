package dev.penstock.model.catalog;

import dev.penstock.expression.error.Failure;
import dev.penstock.expression.error.Mistake;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gathers the problems of one definition, and the definitions that it uses. Views of it add a place to each problem. */
public final class Problems {
    private final Filed about;
    private final Set<Problem> found;
    private final List<Filed> used;
    private final @Nullable String step;
    private final @Nullable String port;

    private Problems(Filed about, Set<Problem> found, List<Filed> used, @Nullable String step, @Nullable String port) {
        this.about = about;
        this.found = found;
        this.used = used;
        this.step = step;
        this.port = port;
    }

    public static Problems of(Filed about) {
        return new Problems(about, new LinkedHashSet<>(), new ArrayList<>(), null, null);
    }

    public Problems step(String name) {
        return new Problems(about, found, used, name, null);
    }

    public Problems port(String name) {
        return new Problems(about, found, used, step, name);
    }

    public void error(String message) {
        add(Problem.Severity.ERROR, message, null, null);
    }

    public void warning(String message) {
        add(Problem.Severity.WARNING, message, null, null);
    }

    /** Runs a check of an expression, and reports its mistake if it has one. */
    public void catching(Runnable check) {
        try {
            check.run();
        } catch (Mistake mistake) {
            add(Problem.Severity.ERROR, mistake.getMessage(), mistake.start(), mistake.end());
        }
    }

    private void add(Problem.Severity severity, String message, @Nullable Integer start, @Nullable Integer end) {
        found.add(new Problem(severity, about.origin(), about.label(), step, port, message, start, end));
    }

    void uses(Filed other) {
        used.add(other);
    }

    /** What the validation looked up by name. */
    public List<Filed> used() {
        return List.copyOf(used);
    }

    public List<Problem> all() {
        return List.copyOf(found);
    }

    /** @throws Failure that lists the errors, if there are any */
    public static void requireNoErrors(List<Problem> problems) {
        List<String> errors = problems.stream()
                .filter(problem -> problem.severity() == Problem.Severity.ERROR)
                .map(Problem::toString)
                .toList();
        if (!errors.isEmpty()) {
            throw Failure.user(String.join("\n", errors));
        }
    }
}
