package dev.penstock.server;

import dev.penstock.model.Connection;
import dev.penstock.model.Dataset;
import dev.penstock.model.Definition;
import dev.penstock.model.UserFunction;
import dev.penstock.model.catalog.Catalog;
import dev.penstock.model.catalog.Filed;
import dev.penstock.repository.definition.Definitions;
import dev.penstock.repository.rights.Access;
import dev.penstock.repository.rights.Right;
import dev.penstock.service.design.Usage;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Those on whose rights a scheduled run goes, since nobody starts it. */
record Authors(Definitions definitions, Function<String, Access> users) {

    /**
     * The last author of the workflow, and of each definition in it that can hold SQL or choose a connection. Were it the
     * first alone, whoever may change a session would borrow their rights.
     *
     * @throws Denied if a definition names one of another folder that its author may not read
     */
    List<Access> of(Filed workflow) {
        Access first = authorOf(workflow);
        if (first.rights().rules().isEmpty()) {
            return List.of(first);
        }
        Catalog catalog = definitions.catalog();
        Set<Access> authors = new LinkedHashSet<>();
        Set<String> seen = new HashSet<>();
        Deque<Filed> open = new ArrayDeque<>(List.of(workflow));
        while (!open.isEmpty()) {
            Filed user = open.remove();
            Access author = authorOf(user);
            authors.add(author);
            for (Filed named : Usage.namedBy(catalog, user)) {
                Definition definition = named.definition();
                if (!(definition instanceof Connection) && !named.folder().equalsIgnoreCase(user.folder())) {
                    author.require(Right.READ, named);
                }
                boolean passive = definition instanceof Connection
                        || definition instanceof Dataset
                        || definition instanceof UserFunction;
                if (!passive && seen.add(named.folder() + "/" + named.label())) {
                    open.add(named);
                }
            }
        }
        return List.copyOf(authors);
    }

    private Access authorOf(Filed filed) {
        Definition definition = filed.definition();
        return users.apply(definitions
                .get(filed.folder(), Definition.kind(definition.getClass()), definition.name())
                .version()
                .author());
    }
}
