package dev.penstock.engine.cluster;

import dev.penstock.engine.flow.RowSource;
import dev.penstock.engine.plan.ReadRequest;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A reader whose rows tasks can read for themselves. A split is a text that only its connector understands. */
public interface Splittable extends RowSource {
    /** What a reader may ask while it looks for places to cut. */
    interface Surveyor {
        /** How much of so many bytes one task should read. */
        long taskBytes(long totalBytes);

        /** Has {@link Splits#survey} answer each question in a task. */
        List<String> survey(List<String> questions);
    }

    /** The side of it that runs in tasks. */
    interface Splits {
        RowSource reader(ReadRequest request, String split);

        String survey(ReadRequest request, String question);
    }

    /** Why it can never be split, or null. It contacts nothing. */
    @Nullable
    String obstacle();

    /** Once it is open, and in place of reading it: all its rows, in order. Null if it must be read here after all. */
    @Nullable
    List<String> split(Surveyor surveyor);
}
