import type { ReactNode } from "react";
import type { StepOf } from "../api/types";
import { CodeEditor } from "../code/CodeEditor";
import { moved, Rows } from "../forms/Rows";
import { problemsAt, useFormScope } from "../forms/scope";
import { freeName, same } from "../names";
import { NameInput } from "../ui/NameInput";
import { changeStep, ERRORS } from "./graph";
import type { StepProps } from "./StepPanel";
import { followGroup } from "./stepEdits";

interface Props<T> {
  rows: T[];
  make: (name: string) => T;
  /** With the group whose links must follow it, and its new name unless it was removed. */
  onChange: (rows: T[], group?: string, renamed?: string) => void;
  condition?: (row: T, index: number) => ReactNode;
}

function Groups<T extends { name: string }>({ rows, make, onChange, condition }: Props<T>) {
  const taken = [...rows.map((row) => row.name), "default", ERRORS];
  const name = (row: T, index: number) => (
    <NameInput
      aria-label={`Name of group ${index + 1}`}
      value={row.name}
      refuse={(typed) => (taken.some((each) => same(each, typed)) && !same(typed, row.name) ? "Taken" : undefined)}
      onRename={(typed) => onChange(rows.with(index, { ...row, name: typed }), row.name, typed)}
    />
  );
  return (
    <Rows
      label="Groups"
      rows={rows}
      nameOf={(row) => row.name}
      columns={[
        { head: "Group", width: condition && "28%", cell: name },
        ...(condition ? [{ head: "Condition", cell: condition }] : []),
      ]}
      add={{ label: "Add group", run: () => onChange([...rows, make(freeName("group", taken))]) }}
      onMove={(index, to) => onChange(moved(rows, index, to))}
      onRemove={(index) => onChange(rows.toSpliced(index, 1), rows[index]?.name)}
    />
  );
}

function changeGroups({ editing, step }: StepProps, groups: unknown[], group?: string, renamed?: string) {
  editing.edit((graph) => {
    const changed = changeStep(graph, step.name, (old) => Object.assign({}, old, { groups }));
    return group === undefined ? changed : followGroup(changed, step.name, group, renamed);
  });
}

export function RouterGroups(props: StepProps<StepOf<"router">>) {
  const { readable, problems } = useFormScope();
  const { groups } = props.step;
  return (
    <Groups
      rows={groups}
      make={(name) => ({ name, condition: "TRUE" })}
      onChange={(rows, ...links) => changeGroups(props, rows, ...links)}
      condition={(group, index) => (
        <CodeEditor
          label={`Condition of ${group.name}`}
          hideLabel
          language="expression"
          readable={readable}
          problems={problemsAt(problems, group.name)}
          value={group.condition}
          onChange={(condition) => changeGroups(props, groups.with(index, { ...group, condition }))}
        />
      )}
    />
  );
}

export function UnionGroups(props: StepProps<StepOf<"union">>) {
  return (
    <Groups
      rows={props.step.groups.map((name) => ({ name }))}
      make={(name) => ({ name })}
      onChange={(rows, ...links) =>
        changeGroups(
          props,
          rows.map((row) => row.name),
          ...links,
        )
      }
    />
  );
}
