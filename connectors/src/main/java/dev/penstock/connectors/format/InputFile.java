package dev.penstock.connectors.format;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;

/** One file to read, wherever it lies and however it is packed. Each stream starts it afresh, unless a command or a pipe gives it. */
public interface InputFile {
    /** For messages and for the file-name column. It holds no secret. */
    String name();

    /** The owner of the file closes the stream. */
    InputStream stream() throws IOException;

    /** For formats that cannot be read from start to end. It may be a temporary copy. */
    Path path() throws IOException;
}
