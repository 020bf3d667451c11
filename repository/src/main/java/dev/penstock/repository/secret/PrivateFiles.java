package dev.penstock.repository.secret;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;

/** Files that only their owner may read. */
public final class PrivateFiles {
    private PrivateFiles() {}

    /** The file appears whole or not at all. */
    public static void write(Path file, String text) throws IOException {
        // A temporary file is made with its owner's permissions only.
        Path draft = Files.createTempFile(requireNonNull(file.toAbsolutePath().getParent()), ".new", null);
        Files.writeString(draft, text, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }
}
