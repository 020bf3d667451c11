package dev.penstock.connectors.file;

import dev.penstock.connectors.store.Store;
import dev.penstock.engine.plan.SavedValues;
import dev.penstock.expression.error.Failure;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Copies files as they are from one store to another. All are staged before any is published. */
record FileCopy(FileAccess access, String step, FileBinding to, boolean overwrite) {
    List<String> run(FileBinding from, boolean move) {
        String destination = to.requireFile(step);
        List<Inputs.Found> originals = new ArrayList<>();
        Inputs inputs = new Inputs(access, from, step, SavedValues.inMemory());
        try (inputs) {
            for (OpenFile file = inputs.next(); file != null; file = inputs.next()) {
                if (!originals.isEmpty() && !destination.endsWith("/")) {
                    throw Failure.user(step
                            + " copies several files, so its destination must be a folder, with a slash at its end");
                }
                originals.add(inputs.found());
                stage(inputs, file, destination + (destination.endsWith("/") ? Store.nameOf(file.name()) : ""));
            }
            access.prepare();
            access.commit();
            for (Inputs.Found original : move ? originals : List.<Inputs.Found>of()) {
                // One that has changed since it was read is a new delivery.
                if (original.entry()
                        .equals(original.store().find(original.entry().path()))) {
                    original.store().delete(original.entry().path());
                }
            }
        } catch (IOException cause) {
            throw FileFailure.of("Cannot copy " + inputs.name(), cause);
        }
        return originals.stream()
                .map(original -> original.store().describe(original.entry().path()))
                .toList();
    }

    private void stage(Inputs inputs, OpenFile file, String path) throws IOException {
        Store store = access.stores().of(to.connection(), path);
        if (plain(store.describe(path)).equals(plain(file.name()))) {
            throw Failure.user(file.name() + " is already where it should go");
        }
        if (overwrite || store.find(path) == null) {
            OutputFile copy = access.create(to, path, null, Path.of(System.getProperty("java.io.tmpdir")));
            new BufferedInputStream(file.stream(), 1 << 18).transferTo(copy.raw());
            copy.finish();
            return;
        }
        try (OpenFile old = inputs.open(store, path)) {
            if (Files.mismatch(old.path(), file.path()) >= 0) {
                throw Failure.data(old.name() + " exists and is different; set overwrite to replace it");
            }
        }
    }

    private static String plain(String name) {
        return name.replaceAll("/(\\.?/)+", "/");
    }
}
