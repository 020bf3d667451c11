package dev.penstock.repository.store;

import dev.penstock.repository.Keys;

/** Numbers without duplicates. Unlike a database's sequences they do not jump after a crash, and a backup holds them. */
public final class Counters {
    private Counters() {}

    /** Gives how many had been taken before. Only within {@link Database#durably}. */
    public static long take(Sql sql, String counter, long count) {
        String key = Keys.of(counter);
        if (sql.update("UPDATE counter SET taken = taken + ? WHERE lookup_key = ?", count, key) == 0) {
            sql.update("INSERT INTO counter (lookup_key, taken) VALUES (?, ?)", key, count);
        }
        return sql.list("SELECT taken FROM counter WHERE lookup_key = ?", row -> row.getLong(1), key)
                        .getFirst()
                - count;
    }
}
