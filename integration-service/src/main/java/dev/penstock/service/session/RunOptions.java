package dev.penstock.service.session;

import dev.penstock.model.Names;
import java.util.Map;

/**
 * What the caller of one run decides, over what the definitions say.
 *
 * @param files by the name of a source, lookup or target step
 * @param connections JDBC URLs by the name of a connection, or by * for all
 */
public record RunOptions(
        boolean asPowerCenter,
        Map<String, String> files,
        Map<String, String> connections,
        boolean createTargets,
        Map<String, String> parameters,
        long memoryBytes) {
    public RunOptions {
        files = Names.copyOf(files);
        connections = Names.copyOf(connections);
        parameters = Names.copyOf(parameters);
    }
}
