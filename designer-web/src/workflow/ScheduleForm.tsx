import { List, NativeSelect, Stack, Text } from "@mantine/core";
import { useNextTimes } from "../api/design";
import type { Schedule } from "../api/types";
import { Form } from "../forms/Form";
import { useSchemas } from "../forms/schema";

const WAYS = {
  cron: "At times given by cron",
  every: "At an interval",
  repeat: "On days of the calendar",
  file: "When a file arrives",
  continuous: "Again and again",
  start: "Once",
};

type Way = keyof typeof WAYS;

const wayOf = (schedule: Schedule) =>
  (Object.keys(WAYS) as Way[]).find((way) => schedule[way] !== undefined && schedule[way] !== false) ?? "start";

/** When a workflow runs, and the next such times. */
export function ScheduleForm({
  value,
  onChange,
}: {
  value?: Schedule;
  onChange: (schedule: Schedule | undefined) => void;
}) {
  const schemas = useSchemas();
  const schema = schemas.named("Schedule");
  const way = value && wayOf(value);
  const timed = way !== undefined && way !== "file" && way !== "continuous";
  const { data: times, error } = useNextTimes(timed ? value : undefined);

  const choose = (chosen: Way | "") => {
    const start = `${new Date(Date.now() + 86_400_000).toISOString().slice(0, 10)} 02:00`;
    const starts = {
      cron: { cron: "0 2 * * *" },
      every: { every: "1h" },
      repeat: { repeat: schemas.blank(schema.properties?.repeat ?? {}) as Schedule["repeat"], start },
      file: { file: "incoming/*.csv" },
      continuous: { continuous: true },
      start: { start },
    };
    const kept = value ?? {
      ...(schemas.blank(schema) as Schedule),
      zone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    };
    onChange(
      chosen
        ? {
            ...kept,
            cron: undefined,
            every: undefined,
            repeat: undefined,
            file: undefined,
            continuous: false,
            ...starts[chosen],
          }
        : undefined,
    );
  };

  return (
    <div style={{ display: "grid", gridTemplateColumns: "1fr auto", gap: 20 }}>
      <Stack gap="sm">
        <NativeSelect
          label="Runs"
          data={[
            { value: "", label: "Only when started" },
            ...Object.entries(WAYS).map(([key, label]) => ({ value: key, label })),
          ]}
          value={way ?? ""}
          onChange={(event) => choose(event.currentTarget.value as Way | "")}
        />
        {value && way && (
          <Form
            schema={schema}
            path={["schedule"]}
            omit={Object.keys(WAYS).filter((other) => (other !== way && other !== "start") || other === "continuous")}
            first={[way, ...(way === "repeat" ? ["start"] : []), ...(timed ? ["zone"] : []), "disabled"]}
            value={value}
            // Emptying the field must not change the way.
            onChange={(next) =>
              onChange(next[way] === undefined ? { ...next, [way]: way === "repeat" ? value.repeat : "" } : next)
            }
          />
        )}
      </Stack>
      {timed && (
        <section aria-label="Next runs" style={{ width: 190 }}>
          <Text size="xs" fw={500} mt={4} mb={6}>
            Next runs
          </Text>
          {error || times?.length === 0 ? (
            <Text size="xs" c={error ? "var(--mantine-color-error)" : "dimmed"}>
              {error?.message ?? "None"}
            </Text>
          ) : (
            <List
              size="xs"
              listStyleType="none"
              p={0}
              spacing={3}
              c="dimmed"
              style={{ fontVariantNumeric: "tabular-nums" }}
            >
              {times?.map((time) => (
                <List.Item key={time}>{time}</List.Item>
              ))}
            </List>
          )}
        </section>
      )}
    </div>
  );
}
