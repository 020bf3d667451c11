import type { ReactNode } from "react";
import type { Step } from "../api/types";
import { Form } from "../forms/Form";
import { useSchemas } from "../forms/schema";
import { named } from "../names";
import { ComputedPorts } from "./ComputedPorts";
import { RouterGroups, UnionGroups } from "./Groups";
import { changeStep, portsAt } from "./graph";
import { LookupTable } from "./LookupTable";
import { MatchEditor } from "./MatchEditor";
import type { StepProps } from "./StepPanel";
import { standsFor } from "./steps";

/** The kinds whose output ports are the heart of their settings. */
export const COMPUTING = ["expression", "aggregator", "window"];

/** The form of a step's schema, with hand-made parts where a plain field would not do. */
export function StepSettings({ editing, step, focus }: StepProps) {
  const schemas = useSchemas();
  const { edit, outline } = editing;
  const change = (next: Step) => edit((graph) => changeStep(graph, step.name, () => next));
  const reference = standsFor(step);

  let custom: Record<string, ReactNode> | undefined;
  if (step.kind === "router") custom = { groups: <RouterGroups editing={editing} step={step} /> };
  if (step.kind === "union") custom = { groups: <UnionGroups editing={editing} step={step} /> };
  if (step.kind === "lookup" || step.kind === "joiner" || step.kind === "exists") {
    const ports = (group: string) => portsAt(outline, { step: step.name, group }, "inputs");
    const sides = {
      lookup: {
        heads: ["Lookup column", "Input"],
        columns: named(outline.steps, step.name)?.columns ?? [],
        inputs: ports(""),
      },
      joiner: { heads: ["Master port", "Detail"], columns: ports("master"), inputs: ports("detail") },
      exists: { heads: ["Port of the other rows", "Input"], columns: ports("other"), inputs: ports("") },
    };
    custom = {
      condition: (
        <MatchEditor
          {...sides[step.kind]}
          condition={step.condition}
          onChange={(condition) => change({ ...step, condition })}
        />
      ),
    };
  }
  if (step.kind === "lookup") custom = { ...custom, source: <LookupTable step={step} onChange={change} /> };

  return (
    <Form
      schema={schemas.variant("Transformation", step.kind)}
      path={[step.kind]}
      omit={[
        "name",
        "ports",
        "master",
        "detail",
        "other",
        "inputs",
        "outputs",
        ...(step.kind === "lookup" ? ["target"] : []),
      ]}
      custom={custom}
      value={reference ? { ...step, [reference.kind]: reference.name } : step}
      onChange={change}
    >
      {COMPUTING.includes(step.kind) && <ComputedPorts editing={editing} step={step} focus={focus} />}
    </Form>
  );
}
