import { Alert, Stack, Tabs } from "@mantine/core";
import { IconExternalLink, IconTrash } from "@tabler/icons-react";
import { useEffect, useRef, useState } from "react";
import { useNavigate } from "react-router";
import { useObjects } from "../api/objects";
import type { Step } from "../api/types";
import { type FormScope, FormScopeContext } from "../forms/scope";
import { named, same, sentence } from "../names";
import { locate, pathOf } from "../objects/address";
import { useCarefulRename } from "../objects/savedValues";
import type { Editing } from "../objects/useEditing";
import { IconButton } from "../ui/IconButton";
import { KindIcon } from "../ui/KindIcon";
import { NameInput } from "../ui/NameInput";
import { problemsOf } from "./drawing";
import { declared, enters, type Graph } from "./graph";
import { PortsTab } from "./PortsTab";
import { COMPUTING, StepSettings } from "./StepSettings";
import { renameStep } from "./stepEdits";
import { standsFor, stepKind } from "./steps";

export interface StepProps<S extends Step = Step> {
  editing: Editing<Graph>;
  step: S;
  /** The port or setting to go to. Each request is a new object. */
  focus?: { port: string };
}

interface Props extends StepProps {
  /** Without it the step has no name of its own to change. */
  onRenamed?: (name: string) => void;
  onRemove?: () => void;
}

/** The kinds that may keep something from run to run. */
const KEEPING = ["source", "sequence", "normalizer", "aggregator", "mapplet", "reuse"];

export function StepPanel({ editing, step, focus, onRenamed, onRemove }: Props) {
  const { address, value: graph, edit, outline } = editing;
  const navigate = useNavigate();
  const shape = named(outline.steps, step.name);
  const problems = problemsOf(outline.problems, step.name);
  const inputs =
    shape?.inputs.filter(({ name }) => name !== "master" && name !== "other").flatMap((group) => group.ports) ?? [];
  const names = (things: { name: string }[] | undefined) => [...new Set(things?.map((thing) => thing.name))];
  const scope: FormScope = {
    folder: address.folder,
    problems,
    readable: [
      ...new Map(
        [...inputs, ...(shape?.variables ?? []), ...outline.readable].map((port) => [port.name, port]),
      ).values(),
    ],
    choices: {
      port: names(inputs),
      output: names(declared(step).filter((port) => port.direction === "OUTPUT")),
      column: names(shape?.columns),
      "source step": names(
        graph.steps.filter(({ kind }) => kind === (step.kind === "lookup" ? "sourceQualifier" : "source")),
      ),
    },
  };

  const onlyPorts = step.kind === "target" || step.kind === "input" || step.kind === "output";
  const [tab, setTab] = useState<string | null>(onlyPorts ? "ports" : "settings");
  const computed =
    COMPUTING.includes(step.kind) && declared(step).some((port) => !enters(port) && same(port.name, focus?.port));
  const onPort = !computed && shape?.inputs.some((group) => named(group.ports, focus?.port)) === true;
  const body = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!focus) return;
    setTab(onPort ? "ports" : "settings");
    const frame = requestAnimationFrame(() => {
      const row = body.current?.querySelector(`[data-row="${CSS.escape(focus.port)}" i]`);
      const field = row ?? body.current?.querySelector("[data-error]");
      field?.scrollIntoView({ block: "center" });
      field?.querySelector<HTMLElement>("input, select, [contenteditable]")?.focus();
    });
    return () => cancelAnimationFrame(frame);
  }, [focus, onPort]);

  const reference = standsFor(step);
  const objects = useObjects();
  const renameCarefully = useCarefulRename(address.folder);
  const definition = reference && locate(objects, address.folder, [reference.kind], reference.name);
  const general = problems.filter((problem) => problem.port === undefined || !same(problem.step, step.name));

  return (
    <Tabs value={tab} onChange={setTab} keepMounted={false} className="column" component="section" aria-label="Step">
      <div className="bar">
        <KindIcon look={stepKind(step.kind).look} size={18} />
        {onRenamed && (
          <NameInput
            aria-label="Step name"
            flex="0 1 220px"
            styles={{ input: { fontWeight: 600 } }}
            value={step.name}
            refuse={(name) =>
              named(graph.steps, name) && !same(name, step.name) ? "Another step has this name" : undefined
            }
            onRename={(name) =>
              renameCarefully(
                (_, saved) =>
                  KEEPING.includes(step.kind) &&
                  [".", ":"].some((mark) => saved.startsWith(step.name.toLowerCase() + mark)),
                () => {
                  edit((old) => renameStep(old, step.name, name));
                  onRenamed(name);
                },
              )
            }
          />
        )}
        <Tabs.List className="bar-tabs">
          <Tabs.Tab value="settings">Settings</Tabs.Tab>
          <Tabs.Tab value="ports">Ports</Tabs.Tab>
        </Tabs.List>
        <div className="fill" />
        {definition && (
          <IconButton
            label={`Open ${definition.name}`}
            icon={IconExternalLink}
            onClick={() => navigate(pathOf(definition))}
          />
        )}
        {onRemove && <IconButton label="Remove step" keys="Delete" icon={IconTrash} onClick={onRemove} />}
      </div>
      <FormScopeContext value={scope}>
        <Stack ref={body} className="fill scroll" p={14} gap="sm">
          {general.slice(0, 3).map(({ message, severity }, index) => (
            <Alert
              key={index}
              role="note"
              color={severity === "ERROR" ? "red" : "yellow"}
              px={10}
              py={6}
              flex="none"
              styles={{ message: { fontSize: 12 } }}
            >
              {sentence(message)}
            </Alert>
          ))}
          <Tabs.Panel value="settings">
            <StepSettings editing={editing} step={step} focus={focus} />
          </Tabs.Panel>
          <Tabs.Panel value="ports">
            <PortsTab editing={editing} step={step} focus={focus} />
          </Tabs.Panel>
        </Stack>
      </FormScopeContext>
    </Tabs>
  );
}
