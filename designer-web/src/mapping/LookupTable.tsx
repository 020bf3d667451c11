import { Select } from "@mantine/core";
import { useObjects } from "../api/objects";
import type { StepOf } from "../api/types";
import { useFormScope } from "../forms/scope";
import { keyOf, locate, referenceTo } from "../objects/address";

/** One choice among the sources and the targets, which the step keeps apart since they may share a name. */
export function LookupTable({
  step,
  onChange,
}: {
  step: StepOf<"lookup">;
  onChange: (step: StepOf<"lookup">) => void;
}) {
  const { folder } = useFormScope();
  const objects = useObjects();
  const chosen = locate(objects, folder, [step.target ? "target" : "source"], step.target ?? step.source ?? "");
  const group = (kind: string, title: string) => ({
    group: title,
    items: objects
      .filter((each) => each.kind === kind)
      .map((each) => ({ value: keyOf(each), label: referenceTo(each, folder) })),
  });
  return (
    <Select
      label="Look in"
      placeholder={step.table ?? step.file ?? "Choose a source or a target"}
      searchable
      selectFirstOptionOnChange
      limit={200}
      data={[group("target", "Targets"), group("source", "Sources")]}
      value={chosen ? keyOf(chosen) : null}
      onChange={(key) => {
        const object = objects.find((each) => keyOf(each) === key);
        onChange({
          ...step,
          source: undefined,
          target: undefined,
          ...(object && { [object.kind]: referenceTo(object, folder) }),
        });
      }}
    />
  );
}
