import { useMemo, useState } from "react";
import type { TaskGraph } from "../api/types";
import { Canvas, NOTHING } from "../canvas/Canvas";
import { placed } from "../canvas/layout";
import type { Box } from "../canvas/model";
import { entry } from "../names";
import { linksOf, taskBoxes, taskLines } from "./tasks";

interface Props {
  workflow: TaskGraph;
  /** By the name of a task. */
  statuses?: Record<string, Box["status"]>;
  onSelect?: (task: string | undefined) => void;
}

/** A workflow or worklet to look at and not to change. It fills its parent. */
export function WorkflowView({ workflow, statuses, onSelect }: Props) {
  const [selection, setSelection] = useState(NOTHING);
  const plain = useMemo(() => taskBoxes(workflow.tasks, []), [workflow]);
  const lines = useMemo(() => taskLines(linksOf(workflow)), [workflow]);
  const places = useMemo(() => placed(plain, lines, workflow.layout), [plain, lines, workflow]);
  const boxes = useMemo(() => plain.map((box) => ({ ...box, status: entry(statuses, box.name) })), [plain, statuses]);
  return (
    <Canvas
      label={`Tasks of ${workflow.name}`}
      {...{ boxes, lines, places, selection }}
      onSelect={(next) => {
        setSelection(next);
        onSelect?.(next.boxes[0]);
      }}
    />
  );
}
