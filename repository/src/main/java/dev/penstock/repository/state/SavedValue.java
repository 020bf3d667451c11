package dev.penstock.repository.state;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One value of a watermark, variable or sequence.
 *
 * @param owner FOLDER/NAME of the session or workflow that keeps it
 * @param value null after an operator has cleared it, so that the next run starts from the initial value
 * @param revision 1 for the first value of this name, and one more for each change
 * @param runId the run that saved it, unless an operator did
 * @param user the operator who set it, unless a run did
 */
public record SavedValue(
        String owner,
        String name,
        @Nullable String value,
        long revision,
        Instant at,
        @Nullable Long runId,
        @Nullable String user) {}
