package dev.penstock.service.session;

import dev.penstock.model.Session;
import dev.penstock.model.catalog.Filed;
import dev.penstock.model.catalog.Folder;
import dev.penstock.model.catalog.Problem;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The sessions of one run, each validated once. */
public final class SessionPlans {
    private final boolean asPowerCenter;
    private final Map<Filed, SessionPlan> plans = Collections.synchronizedMap(new IdentityHashMap<>());

    public SessionPlans(boolean asPowerCenter) {
        this.asPowerCenter = asPowerCenter;
    }

    /** Null if the session is missing, or has errors, which are added to the problems. */
    public @Nullable SessionPlan find(Folder folder, String name, List<Problem> problems) {
        return folder.locate(Session.class, name)
                .map(filed -> plans.computeIfAbsent(
                        filed, key -> SessionPlan.of(folder.catalog(), filed, asPowerCenter, problems)))
                .orElse(null);
    }

    /** For a session of a workflow that has passed its checks. */
    public SessionPlan of(Folder folder, String name) {
        return Objects.requireNonNull(find(folder, name, new ArrayList<>()));
    }
}
