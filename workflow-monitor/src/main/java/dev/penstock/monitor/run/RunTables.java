package dev.penstock.monitor.run;

import dev.penstock.model.text.Json;
import dev.penstock.repository.Keys;
import dev.penstock.repository.store.Sql;

/** Writes the rows of runs and task runs. */
public final class RunTables {
    private RunTables() {}

    public static void insert(Sql sql, Run run) {
        sql.update(
                "INSERT INTO workflow_run (id, folder_key, workflow_key, status, started_by, cause, started_at,"
                        + " ended_at, body) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                run.id(),
                Keys.of(run.folder()),
                Keys.of(run.workflow()),
                run.status(),
                Keys.of(run.user()),
                run.trigger(),
                run.started(),
                run.ended(),
                Json.MAPPER.writeValueAsString(run));
    }

    static void update(Sql sql, Run run) {
        sql.update(
                "UPDATE workflow_run SET status = ?, ended_at = ?, body = ? WHERE id = ?",
                run.status(),
                run.ended(),
                Json.MAPPER.writeValueAsString(run),
                run.id());
    }

    public static void insert(Sql sql, TaskRun task) {
        sql.update(
                "INSERT INTO task_run (run_id, task_number, folder_key, workflow_key, name_key, status, started_at,"
                        + " body) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                task.runId(),
                task.number(),
                Keys.of(task.folder()),
                Keys.of(task.workflow()),
                Keys.of(task.name()),
                task.status(),
                task.started(),
                Json.MAPPER.writeValueAsString(task));
    }

    static void update(Sql sql, TaskRun task) {
        sql.update(
                "UPDATE task_run SET status = ?, body = ? WHERE run_id = ? AND task_number = ?",
                task.status(),
                Json.MAPPER.writeValueAsString(task),
                task.runId(),
                task.number());
    }
}
