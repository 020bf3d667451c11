package dev.penstock.engine.aggregate;

import dev.penstock.engine.batch.Batch;
import dev.penstock.engine.batch.RowType;
import dev.penstock.engine.plan.StepContext;
import dev.penstock.expression.Type;
import dev.penstock.expression.error.Failure;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.function.Consumer;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/**
 * The groups that an incremental Aggregator keeps between runs, as one saved value: Base64 of the gzip of the format's
 * number, the step's description and its batches of states, each of the last two after its length.
 */
final class SavedGroups {
    /** The position of a group that no row of this run has touched. */
    static final long NO_ROW = -1;

    /** What users have stored must stay readable: a change to {@link Batch#encode} or to a state needs a new number. */
    private static final int FORMAT = 1;

    private final StepContext context;
    private final String name;
    private final byte[] description;
    private final ByteArrayOutputStream packed = new ByteArrayOutputStream();
    private final DataOutputStream out;

    /** @param description says what the states mean */
    SavedGroups(StepContext context, String description) {
        this.context = context;
        this.description = description.getBytes(StandardCharsets.UTF_8);
        name = context.name() + ".groups";
        try {
            out = new DataOutputStream(new GZIPOutputStream(Base64.getEncoder().wrap(packed)));
            out.writeInt(FORMAT);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        write(this.description);
    }

    void load(List<Type> types, Consumer<Batch> states) {
        String saved = context.job().saved().get(name);
        if (saved == null || saved.isEmpty()) {
            return;
        }
        try (DataInputStream in = new DataInputStream(
                new GZIPInputStream(new ByteArrayInputStream(Base64.getDecoder().decode(saved))))) {
            if (in.readInt() != FORMAT || !Arrays.equals(in.readNBytes(in.readInt()), description)) {
                throw refusal("were made with other ports, expressions or precision");
            }
            for (int length = in.readInt(); length > 0; length = in.readInt()) {
                Batch batch = Batch.decode(in.readNBytes(length), types);
                long[] positions = new long[batch.size()];
                byte[] rowTypes = new byte[batch.size()];
                Arrays.fill(positions, NO_ROW);
                Arrays.fill(rowTypes, RowType.UPDATE);
                states.accept(new Batch(batch.columns(), batch.size(), positions, rowTypes));
            }
        } catch (IOException | IllegalArgumentException damaged) {
            throw refusal("cannot be read");
        }
    }

    private Failure refusal(String why) {
        return Failure.user("Step " + context.name() + ": the groups that earlier runs saved " + why
                + ". To start afresh, set the saved value " + name + " to empty and load all the rows again");
    }

    void add(Batch states) {
        write(states.encode());
    }

    private void write(byte[] bytes) {
        try {
            out.writeInt(bytes.length);
            out.write(bytes);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    void save() {
        try (out) {
            out.writeInt(0);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        context.job().saved().put(name, packed.toString(StandardCharsets.US_ASCII));
    }
}
