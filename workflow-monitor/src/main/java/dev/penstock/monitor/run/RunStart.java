package dev.penstock.monitor.run;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a run when it starts.
 *
 * @param recovers the run whose work this one completes
 */
public record RunStart(
        String folder,
        String workflow,
        Trigger trigger,
        String user,
        Map<String, String> parameters,
        @Nullable Long recovers) {}
