package dev.penstock.repository.account;

import dev.penstock.repository.Keys;
import dev.penstock.repository.store.Counters;
import dev.penstock.repository.store.Database;
import dev.penstock.repository.store.Sql;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Who changed or started what. Entries are only added, until retention removes the oldest. */
public final class AuditTrail {
    /** @param outcome the HTTP status of the answer */
    public record AuditEvent(
            long id,
            Instant at,
            String user,
            String action,
            @Nullable String subject,
            int outcome) {}

    private final Database database;

    public AuditTrail(Database database) {
        this.database = database;
    }

    public void add(String user, String action, String subject, int outcome) {
        database.durably(sql -> sql.update(
                "INSERT INTO audit_event (id, happened_at, account, action, subject, outcome) VALUES (?, ?, ?, ?, ?, ?)",
                Counters.take(sql, "audit", 1) + 1,
                Instant.now(),
                cut(user, 120),
                cut(action, 120),
                cut(subject, 1000),
                outcome));
    }

    private static String cut(String text, int length) {
        return text.substring(0, Math.min(length, text.length())).replace('\0', ' ');
    }

    /** Newest first. The search is for text in the user, the action or the subject. */
    public List<AuditEvent> before(long id, String search, int limit) {
        return database.call(sql -> sql.list(
                "SELECT id, happened_at, account, action, subject, outcome FROM audit_event WHERE id < ?"
                        + " AND LOWER(account || ' ' || action || ' ' || subject) LIKE ? ESCAPE '!'"
                        + " ORDER BY id DESC FETCH FIRST " + limit + " ROWS ONLY",
                row -> new AuditEvent(
                        row.getLong(1),
                        Instant.ofEpochMilli(row.getLong(2)),
                        row.getString(3),
                        row.getString(4),
                        row.getString(5),
                        row.getInt(6)),
                id,
                "%" + Sql.literally(Keys.of(search)) + "%"));
    }

    public void removeBefore(Instant cutoff) {
        database.run(sql -> sql.update("DELETE FROM audit_event WHERE happened_at < ?", cutoff));
    }
}
