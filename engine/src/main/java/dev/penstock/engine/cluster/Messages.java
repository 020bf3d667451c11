package dev.penstock.engine.cluster;

import dev.penstock.engine.batch.Field;
import dev.penstock.engine.batch.Origins;
import dev.penstock.engine.flow.FailedRow;
import dev.penstock.engine.flow.Tally;
import dev.penstock.expression.error.Failure;
import dev.penstock.model.text.Json;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a session and its tasks tell each other, as JSON. */
public final class Messages {
    private Messages() {}

    /**
     * What the tasks of one stage have in common.
     *
     * @param stages the stage of each vertex of the load-order group
     * @param whole the rows that every task gets: by outlet for side inputs, and by name for caches
     * @param bounds the keys at which the second and later tasks start
     */
    public record Order(
            Blueprint blueprint,
            int group,
            List<Integer> stages,
            int fingerprint,
            int stage,
            String folder,
            long partBytes,
            List<Origins.Origin> origins,
            Map<String, List<StagedPart>> whole,
            List<byte[]> bounds) {}

    /**
     * One task's work: staged rows, a split of the source, a question about the source, or else the rows dealt to it.
     *
     * @param driver the number of the stage's driver whose rows these are
     * @param first it answers for the side inputs, which every task reads
     */
    public record Share(
            int driver,
            boolean first,
            @Nullable StagedPart part,
            @Nullable String split,
            @Nullable String question) {}

    /** The rows of one outlet, in order. */
    public record Rows(List<StagedPart> parts, List<KeySample> samples) {
        static Rows concat(List<Rows> all) {
            return new Rows(
                    all.stream().flatMap(rows -> rows.parts.stream()).toList(),
                    all.stream().flatMap(rows -> rows.samples.stream()).toList());
        }
    }

    /** @param setAside blocks that are each an {@link Aside} */
    public record Result(
            List<Tally.Snapshot> counts,
            Map<String, Rows> exits,
            List<StagedPart> setAside,
            @Nullable Refused failure) {}

    /** A failure that another attempt would only repeat. */
    public record Refused(Failure.Category category, String message) {}

    /** A row error, or else rows that a step rejected. */
    public record Aside(@Nullable FailedRow failed, String step, List<Field> fields, byte[] rejected) {}

    static String write(Object message) {
        return Json.MAPPER.writeValueAsString(message);
    }
}
