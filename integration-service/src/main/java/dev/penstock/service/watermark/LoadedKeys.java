package dev.penstock.service.watermark;

import dev.penstock.engine.batch.Batch;
import dev.penstock.expression.Type;
import dev.penstock.expression.error.Failure;
import dev.penstock.repository.Folders;
import dev.penstock.service.state.JsonFiles;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The keys that a watermark has passed on, in a file, to find those that have since left the table. Each run writes a new
 * file, which counts once the saved values name it. Memory holds eight bytes a key.
 */
final class LoadedKeys implements AutoCloseable {
    /** Beside the one in use, for a run whose commit is unfinished. */
    private static final int SPARE_FILES = 2;

    private final List<Type> types;
    private final int[] columns;
    private final Path file;
    private final DataOutputStream out;
    private final @Nullable DataInputStream old;
    private final boolean adopts;
    private final Fingerprint fingerprint = new Fingerprint();
    private final LongStream.Builder gathered = LongStream.builder();
    private boolean ended;
    private long[] present = new long[0];
    private final BitSet written = new BitSet();

    /** @param adopts rows were loaded before keys were kept, so all that are in the table now count as loaded */
    LoadedKeys(Path folder, @Nullable String previous, boolean adopts, List<Type> types) {
        this.types = types;
        this.adopts = adopts;
        columns = IntStream.range(0, types.size()).toArray();
        JsonFiles.list(folder).reversed().stream()
                .filter(each -> !each.endsWith(String.valueOf(previous)))
                .skip(SPARE_FILES)
                .forEach(Folders::delete);
        file = folder.resolve(System.currentTimeMillis() + "-" + System.nanoTime());
        if (previous != null && !Files.exists(folder.resolve(previous))) {
            throw Failure.user(
                    "The keys that this watermark has loaded are not in this home, so it cannot detect deletes. Restore "
                            + folder.resolve(previous) + ", or run once with deletes off");
        }
        try {
            Files.createDirectories(folder);
            old = previous == null
                    ? null
                    : new DataInputStream(new BufferedInputStream(Files.newInputStream(folder.resolve(previous))));
            out = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file)));
        } catch (IOException cause) {
            throw failure(cause);
        }
    }

    private Failure failure(IOException cause) {
        return Failure.external("Cannot keep the loaded keys in " + file.getParent(), cause);
    }

    /** First comes every key of the table. */
    void present(Batch keys) {
        IntStream.range(0, keys.size()).forEach(row -> gathered.add(fingerprint.of(keys, row, columns)));
        if (adopts) {
            write(keys);
        }
    }

    void allPresent() {
        present = gathered.build().toArray();
        Arrays.sort(present);
        written.set(0, adopts ? present.length : 0);
    }

    /** Then the old keys are gone through: this gives some that have left, or null at the end. */
    synchronized @Nullable Batch nextDeleted() {
        try {
            int length = old == null || ended ? 0 : old.readInt();
            ended = length == 0;
            if (ended) {
                return null;
            }
            Batch keys = Batch.decode(Objects.requireNonNull(old).readNBytes(length), types);
            int[] places = places(keys);
            write(keys.keep(row -> places[row] >= 0));
            IntStream.of(places).filter(place -> place >= 0).forEach(written::set);
            return keys.keep(row -> places[row] < 0);
        } catch (IOException cause) {
            throw failure(cause);
        }
    }

    private int[] places(Batch keys) {
        return IntStream.range(0, keys.size())
                .map(row -> Arrays.binarySearch(present, fingerprint.of(keys, row, columns)))
                .toArray();
    }

    /** Last come the keys of the rows that this run passes on. */
    synchronized void loaded(Batch keys) {
        int[] places = places(keys);
        write(keys.keep(row -> places[row] < 0 || !written.get(places[row])));
    }

    private void write(Batch keys) {
        try {
            if (keys.size() > 0) {
                byte[] bytes = keys.encode();
                out.writeInt(bytes.length);
                out.write(bytes);
            }
        } catch (IOException cause) {
            throw failure(cause);
        }
    }

    /** Gives the name of the new file, once it is durable. */
    synchronized String finish() {
        try {
            out.writeInt(0);
            out.close();
            JsonFiles.sync(file);
            JsonFiles.sync(Objects.requireNonNull(file.getParent()));
            return String.valueOf(file.getFileName());
        } catch (IOException cause) {
            throw failure(cause);
        }
    }

    @Override
    public synchronized void close() {
        try (old) {
            out.close();
        } catch (IOException cause) {
            throw failure(cause);
        }
    }
}
