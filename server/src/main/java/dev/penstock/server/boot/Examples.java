package dev.penstock.server.boot;

import dev.penstock.repository.Home;
import java.nio.file.Path;

/** Loads the examples. */
final class Examples {
    private Examples() {}

    static void load(Home home, Path examples, String author) {}
}
