package dev.penstock.repository.state;

import dev.penstock.model.text.Json;
import dev.penstock.repository.store.Database;
import java.util.Optional;

/** Small records that outlast a process, as JSON by key: rights, grants, alerts and their rules. */
public final class StateStore {
    private final Database database;

    public StateStore(Database database) {
        this.database = database;
    }

    public <T> Optional<T> get(String key, Class<T> type) {
        return database.call(sql -> sql.records("SELECT body FROM state WHERE name = ?", type, key)).stream()
                .findFirst();
    }

    public void put(String key, Object record) {
        String body = Json.MAPPER.writeValueAsString(record);
        database.durably(sql -> sql.update("UPDATE state SET body = ? WHERE name = ?", body, key) > 0
                || sql.update("INSERT INTO state (name, body) VALUES (?, ?)", key, body) > 0);
    }
}
