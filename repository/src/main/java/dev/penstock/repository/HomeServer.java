package dev.penstock.repository;

import java.io.PrintWriter;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Serves a home until the process is told to end. The server's jar provides it, and only `serve` needs that jar. */
public interface HomeServer {
    /** @param examples a folder of examples to load into a new home, if there is one */
    void serve(Path home, String address, int port, @Nullable Path examples, PrintWriter out);
}
