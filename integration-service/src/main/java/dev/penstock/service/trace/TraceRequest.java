package dev.penstock.service.trace;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What to follow through a session.
 *
 * @param value the key; without it, the first rows of every link are kept
 * @param port the port that holds the key; any if not given
 * @param rows how many to keep for each link; 20 if not given
 * @param seconds when to give up reading; 60 if not given
 * @param savedAs the owner whose saved values the run starts from; the initial values if not given
 */
public record TraceRequest(
        String folder,
        String session,
        Map<String, String> parameters,
        @Nullable String value,
        @Nullable String port,
        @Nullable Integer rows,
        @Nullable Integer seconds,
        @Nullable String savedAs) {
    public TraceRequest {
        if ((rows != null && (rows < 1 || rows > 1000)) || (seconds != null && (seconds < 1 || seconds > 3600))) {
            throw new IllegalArgumentException("rows is from 1 to 1000, and seconds from 1 to 3600");
        }
    }
}
