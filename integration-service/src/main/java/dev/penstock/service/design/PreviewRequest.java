package dev.penstock.service.design;

import dev.penstock.expression.error.Failure;
import dev.penstock.model.Definition;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * @param definition a mapping, mapplet, source or target, saved or not
 * @param step without one, a mapping's preview only counts the rows on its links
 * @param group an output group of the step; its first if not given
 * @param sample how many rows to read of each source; 1,000 if not given
 * @param sourceConnection with {@code targetConnection}, for what no session of the mapping settles
 */
public record PreviewRequest(
        String folder,
        Definition definition,
        @Nullable String step,
        @Nullable String group,
        int sample,
        @Nullable String sourceConnection,
        @Nullable String targetConnection,
        Map<String, String> parameters) {
    static final int USUAL_SAMPLE = 1000;
    static final int LARGEST_SAMPLE = 100_000;

    int sampleRows() {
        if (sample < 0 || sample > LARGEST_SAMPLE) {
            throw Failure.user("A preview reads at most " + LARGEST_SAMPLE + " rows of a source");
        }
        return sample == 0 ? USUAL_SAMPLE : sample;
    }
}
