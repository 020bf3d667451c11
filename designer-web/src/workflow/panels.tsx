import { Button, Group, MultiSelect, Stack, Tabs } from "@mantine/core";
import { IconExternalLink, IconTrash } from "@tabler/icons-react";
import { useNavigate } from "react-router";
import { useObjects } from "../api/objects";
import type { Task, TaskGraph, TaskLink } from "../api/types";
import { CodeEditor } from "../code/CodeEditor";
import { Form } from "../forms/Form";
import { useSchemas } from "../forms/schema";
import { FormScopeContext } from "../forms/scope";
import { problemsOf } from "../mapping/drawing";
import { named, same } from "../names";
import { locate, pathOf } from "../objects/address";
import { useCarefulRename } from "../objects/savedValues";
import type { Editing } from "../objects/useEditing";
import { IconButton } from "../ui/IconButton";
import { KindIcon } from "../ui/KindIcon";
import { NameInput } from "../ui/NameInput";
import { isLink, placeOf, renameTask } from "./edits";
import { ScheduleForm } from "./ScheduleForm";
import { runs, START, taskKind } from "./tasks";

export function WorkflowPanel({ value, edit }: Editing<TaskGraph>) {
  const schema = useSchemas().variant("Definition", value.kind);
  return (
    <Tabs defaultValue={value.kind === "workflow" ? "schedule" : "settings"} keepMounted={false} className="column">
      <div className="bar">
        <Tabs.List className="bar-tabs" ml={0}>
          {value.kind === "workflow" && <Tabs.Tab value="schedule">Schedule</Tabs.Tab>}
          <Tabs.Tab value="settings">Variables and settings</Tabs.Tab>
        </Tabs.List>
      </div>
      <div className="fill scroll" style={{ padding: 14 }}>
        {value.kind === "workflow" && (
          <Tabs.Panel value="schedule">
            <ScheduleForm value={value.schedule} onChange={(schedule) => edit((old) => ({ ...old, schedule }))} />
          </Tabs.Panel>
        )}
        <Tabs.Panel value="settings">
          <Form
            schema={schema}
            path={[value.kind]}
            omit={["name", "tasks", "links", "layout", "schedule"]}
            first={["variables", "description"]}
            value={value}
            onChange={(next) => edit(() => next)}
          />
        </Tabs.Panel>
      </div>
    </Tabs>
  );
}

export function LinkPanel({ editing: { edit, outline }, link }: { editing: Editing<TaskGraph>; link: TaskLink }) {
  const set = (condition: string) =>
    edit((old) => ({
      ...old,
      links: old.links.map((each) =>
        isLink(each, link.from, link.to) ? { ...each, condition: condition || undefined } : each,
      ),
    }));
  const problems = outline.problems.filter(({ step }) => same(step, placeOf(link)));
  const shortcut = (label: string, condition: string) => (
    <Button variant="default" size="compact-xs" fw={500} onClick={() => set(condition)}>
      {label}
    </Button>
  );
  return (
    <Stack gap={6}>
      <CodeEditor
        label={`Condition after ${link.from}`}
        placeholder="Without one, the link is followed unless the task fails"
        language="expression"
        readable={[
          ...outline.readable,
          ...["SUCCEEDED", "FAILED", "ABORTED", "STOPPED", "DISABLED"].map((name) => ({ name, type: "status" })),
        ]}
        problems={problems}
        value={link.condition ?? ""}
        onChange={set}
      />
      {!same(link.from, START) && (
        <Group gap={6}>
          {shortcut("On success", `$${link.from}.Status = SUCCEEDED`)}
          {shortcut("On failure", `$${link.from}.Status = FAILED`)}
        </Group>
      )}
    </Stack>
  );
}

interface TaskProps {
  editing: Editing<TaskGraph>;
  task: Task;
  onRenamed: (name: string) => void;
  onRemove: () => void;
}

export function TaskPanel({ editing, task, onRenamed, onRemove }: TaskProps) {
  const { address, value: graph, edit, outline } = editing;
  const schema = useSchemas().variant("Task", task.kind);
  const navigate = useNavigate();
  const objects = useObjects();
  const renameCarefully = useCarefulRename(address.folder);
  const reference = runs(task);
  const definition = reference && locate(objects, address.folder, [reference.kind], reference.name);
  const incoming = graph.links.filter((link) => same(link.to, task.name));
  const scope = {
    folder: address.folder,
    readable: outline.readable,
    problems: problemsOf(outline.problems, task.name),
    choices: { variable: graph.variables.map((variable) => variable.name) },
  };
  const follow = (names: string[]) => {
    const links = names.map((from) => incoming.find((link) => link.from === from) ?? { from, to: task.name });
    edit((old) => ({ ...old, links: [...old.links.filter((link) => !same(link.to, task.name)), ...links] }));
  };
  const before = [START, ...graph.tasks.map(({ name }) => name), ...incoming.map((link) => link.from)].filter(
    (name) => name !== task.name,
  );

  return (
    <Tabs defaultValue="settings" keepMounted={false} className="column" component="section" aria-label="Task">
      <div className="bar">
        <KindIcon look={taskKind(task.kind).look} size={18} />
        <NameInput
          aria-label="Task name"
          flex="0 1 220px"
          styles={{ input: { fontWeight: 600 } }}
          value={task.name}
          refuse={(name) =>
            (named(graph.tasks, name) && !same(name, task.name)) || same(name, START)
              ? "Another task has this name"
              : undefined
          }
          onRename={(name) =>
            renameCarefully(
              (owner) => owner.split("/").slice(2).includes(task.name.toLowerCase()),
              () => {
                edit((old) => renameTask(old, task.name, name));
                onRenamed(name);
              },
            )
          }
        />
        <Tabs.List className="bar-tabs">
          <Tabs.Tab value="settings">Settings</Tabs.Tab>
          <Tabs.Tab value="links">Links</Tabs.Tab>
        </Tabs.List>
        <div className="fill" />
        {definition && (
          <IconButton
            label={`Open ${definition.name}`}
            icon={IconExternalLink}
            onClick={() => navigate(pathOf(definition))}
          />
        )}
        <IconButton label="Remove task" keys="Delete" icon={IconTrash} onClick={onRemove} />
      </div>
      <div className="fill scroll" style={{ padding: 14 }}>
        <Tabs.Panel value="settings">
          <FormScopeContext value={scope}>
            <Form
              schema={schema}
              path={[task.kind]}
              omit={["name"]}
              first={Object.keys(schema.properties ?? {}).filter((name) => name !== "description")}
              value={reference ? { ...task, [reference.kind]: reference.name } : task}
              onChange={(next) =>
                edit((old) => ({ ...old, tasks: old.tasks.map((each) => (each.name === task.name ? next : each)) }))
              }
            />
          </FormScopeContext>
        </Tabs.Panel>
        <Tabs.Panel value="links">
          <Stack gap="sm">
            <MultiSelect
              label="Runs after"
              searchable
              data={[...new Set(before)]}
              value={incoming.map((link) => link.from)}
              onChange={follow}
            />
            {incoming.map((link) => (
              <LinkPanel key={link.from} editing={editing} link={link} />
            ))}
          </Stack>
        </Tabs.Panel>
      </div>
    </Tabs>
  );
}
