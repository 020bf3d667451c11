package dev.penstock.repository.state;

import dev.penstock.model.Names;
import dev.penstock.model.text.Json;
import dev.penstock.repository.Keys;
import dev.penstock.repository.store.Counters;
import dev.penstock.repository.store.Database;
import dev.penstock.repository.store.Sql;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What sessions keep from run to run, with every earlier value, and the counters that they share. */
public final class SavedValueStore {
    private final Database database;

    public SavedValueStore(Database database) {
        this.database = database;
    }

    /** The newest value of each name. */
    public Map<String, SavedValue> of(String owner) {
        return database.call(sql -> newest(sql, owner));
    }

    private static Map<String, SavedValue> newest(Sql sql, String owner) {
        return Names.index(
                sql.records(
                        "SELECT body FROM saved_value WHERE owner_key = ? AND newest = 1",
                        SavedValue.class,
                        Keys.of(owner)),
                SavedValue::name);
    }

    public List<SavedValue> all() {
        return database.call(sql -> sql.records(
                "SELECT body FROM saved_value WHERE newest = 1 ORDER BY owner_key, name_key", SavedValue.class));
    }

    /** Newest first. */
    public List<SavedValue> history(String owner, String name, int limit) {
        return database.call(sql -> sql.records(
                "SELECT body FROM saved_value WHERE owner_key = ? AND name_key = ?"
                        + " ORDER BY revision DESC FETCH FIRST " + limit + " ROWS ONLY",
                SavedValue.class,
                Keys.of(owner),
                Keys.of(name)));
    }

    /** Saves a run's values, all or none. One that an earlier run left the same gets no new revision. */
    public void save(String owner, Map<String, String> values, long runId) {
        if (values.isEmpty()) {
            return;
        }
        database.durably(sql -> {
            Map<String, SavedValue> before = newest(sql, owner);
            values.forEach((name, value) -> {
                SavedValue old = before.get(name);
                if (old == null || old.user() != null || !value.equals(old.value())) {
                    add(sql, new SavedValue(owner, name, value, after(old), Instant.now(), runId, null));
                }
            });
            return true;
        });
    }

    /** An operator's change. */
    public SavedValue set(String owner, String name, @Nullable String value, String user) {
        return database.durably(sql -> add(
                sql,
                new SavedValue(owner, name, value, after(newest(sql, owner).get(name)), Instant.now(), null, user)));
    }

    private static long after(@Nullable SavedValue old) {
        return old == null ? 1 : old.revision() + 1;
    }

    private static SavedValue add(Sql sql, SavedValue value) {
        String owner = Keys.of(value.owner());
        String name = Keys.of(value.name());
        sql.update(
                "UPDATE saved_value SET newest = 0 WHERE owner_key = ? AND name_key = ? AND newest = 1", owner, name);
        sql.update(
                "INSERT INTO saved_value (owner_key, name_key, revision, newest, body) VALUES (?, ?, ?, 1, ?)",
                owner,
                name,
                value.revision(),
                Json.MAPPER.writeValueAsString(value));
        return value;
    }

    /** Takes so many numbers of a shared counter for good, and gives how many had been taken before. */
    public long reserve(String counter, long count) {
        return database.durably(sql -> Counters.take(sql, "sequence/" + counter, count));
    }
}
