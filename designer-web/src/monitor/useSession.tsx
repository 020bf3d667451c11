import { NativeSelect } from "@mantine/core";
import type { TaskRun } from "./api";
import { useAddress } from "./useAddress";

/** The task that the address names, or else the one that most needs looking at, and a field to choose another. */
export function useSession(sessions: TaskRun[]) {
  const [get, set] = useAddress();
  const task =
    sessions.find(({ path }) => path === get("task")) ??
    sessions.find(({ error }) => error) ??
    sessions.find(({ status }) => status === "RUNNING") ??
    sessions[0];
  const field = sessions.length > 1 && (
    <NativeSelect
      aria-label="Task"
      maw={320}
      data={sessions.map(({ path }) => path)}
      value={task?.path}
      onChange={(event) => set({ task: event.currentTarget.value })}
    />
  );
  return [task, field] as const;
}
