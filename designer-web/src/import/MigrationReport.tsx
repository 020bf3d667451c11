import { Accordion, Anchor, Badge, Group, List, Text, Title } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { answer, api } from "../api/client";
import type { Api } from "../api/types";
import { pathOf } from "../objects/address";
import { Failed, Waiting } from "../ui/feedback";

const MOST_LISTED = 200;

/** What of an import runs, and what must be supplied or decided first. */
export function MigrationReport({ result, asPowerCenter }: { result: Api["ImportResult"]; asPowerCenter: boolean }) {
  const objects = result.items.map(({ folder, kind, name }) => ({ folder, kind, name }));
  const { data, error } = useQuery({
    queryKey: ["migration", objects, asPowerCenter],
    queryFn: () => answer(api.POST("/api/design/migration", { params: { query: { asPowerCenter } }, body: objects })),
    refetchOnWindowFocus: false,
    gcTime: 0,
  });
  if (!data) return error ? <Failed error={error} /> : <Waiting />;

  const { report, mappings, workflows } = data;
  const verdicts = [
    ...mappings.map((verdict) => ({ ...verdict, kind: "mapping" as const })),
    ...workflows.map((verdict) => ({ ...verdict, kind: "workflow" as const })),
  ];
  const needs = (list: typeof report.files) =>
    list.map(({ name, usedBy }) => (
      <>
        <span className="mono">{name}</span>{" "}
        <Text span inherit c="dimmed">
          for {usedBy.slice(0, 3).join(", ")}
          {usedBy.length > 3 && ` and ${usedBy.length - 3} more`}
        </Text>
      </>
    ));
  const stuck = verdicts.filter((verdict) => !verdict.runnable);
  const place = (...parts: (string | undefined)[]) => parts.filter(Boolean).join(" › ");
  const sections: [string, ReactNode[]][] = [
    [
      "Cannot run yet",
      stuck.map((verdict) => (
        <>
          <Anchor component={Link} inherit underline="always" to={pathOf(verdict)}>
            {verdict.name}
          </Anchor>
          :{" "}
          {verdict.problems
            .filter((each) => each.severity === "ERROR")
            .map((each) => place(each.step, each.port, each.message))
            .slice(0, 3)
            .join("; ")}
        </>
      )),
    ],
    ["Connections to create", needs(report.connections)],
    ["Parameters to supply", needs(report.parameters)],
    ["Files that are read", needs(report.files)],
    ["Windows paths to remap", needs(report.windowsPaths)],
    ["Shell commands that would run", needs(report.commands)],
    [
      "Where a run stops that PowerCenter lets go on",
      report.safeDefaults.map((risk) => `${place(risk.object, risk.step, risk.port)}: ${risk.event}`),
    ],
    ["Settings that work otherwise here", result.notes.map((note) => `${note.place || note.origin}: ${note.message}`)],
  ];
  const tally = (kind: string) => {
    const all = verdicts.filter((verdict) => verdict.kind === kind);
    return `${all.filter((verdict) => !stuck.includes(verdict)).length} of ${all.length} ${kind}s`;
  };
  return (
    <section aria-label="Migration report">
      <Title order={2} fz="md">
        Migration report
      </Title>
      <Text size="sm" mb="xs">
        {tally("mapping")} and {tally("workflow")} can run.
      </Text>
      <Accordion
        multiple
        variant="contained"
        defaultValue={["Cannot run yet", "Connections to create"]}
        styles={{ label: { paddingBlock: 9 }, item: { background: "none" } }}
      >
        {sections
          .filter(([, lines]) => lines.length > 0)
          .map(([title, lines]) => (
            <Accordion.Item key={title} value={title}>
              <Accordion.Control>
                <Group gap="xs" fz="sm" fw={500}>
                  {title}
                  <Badge size="sm" variant="default">
                    {lines.length}
                  </Badge>
                </Group>
              </Accordion.Control>
              <Accordion.Panel>
                <List size="xs" spacing={3}>
                  {lines.slice(0, MOST_LISTED).map((line, index) => (
                    <List.Item key={index}>{line}</List.Item>
                  ))}
                  {lines.length > MOST_LISTED && (
                    <List.Item>And {lines.length - MOST_LISTED} more, which penstock check lists.</List.Item>
                  )}
                </List>
              </Accordion.Panel>
            </Accordion.Item>
          ))}
      </Accordion>
    </section>
  );
}
