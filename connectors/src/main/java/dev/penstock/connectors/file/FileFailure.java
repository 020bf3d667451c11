package dev.penstock.connectors.file;

import dev.penstock.expression.error.Failure;
import java.io.EOFException;
import java.io.IOException;
import java.net.UnknownHostException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;
import java.util.zip.ZipException;

/** Puts into words what went wrong with a file, where the JDK gives only its path. */
final class FileFailure {
    private FileFailure() {}

    static Failure of(String doing, IOException cause) {
        String reason = switch (cause) {
            case NoSuchFileException missing -> "there is no " + missing.getFile();
            case AccessDeniedException denied -> "no permission for " + denied.getFile();
            case FileAlreadyExistsException taken -> taken.getFile() + " is not a folder";
            case UnknownHostException unknown -> "there is no host " + unknown.getMessage();
            case EOFException cut -> "it is cut short";
            case ZipException damaged -> "it is damaged, or not packed as its name says (" + damaged.getMessage() + ")";
            default -> Objects.requireNonNullElse(cause.getMessage(), cause.toString());
        };
        boolean data = cause instanceof EOFException || cause instanceof ZipException;
        return new Failure(data ? Failure.Category.DATA : Failure.Category.EXTERNAL, doing + ": " + reason, cause);
    }
}
