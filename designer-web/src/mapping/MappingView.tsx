import { useMemo, useState } from "react";
import { useOutline } from "../api/design";
import type { LinkCount } from "../api/types";
import { Canvas, NOTHING } from "../canvas/Canvas";
import { placed } from "../canvas/layout";
import type { Box } from "../canvas/model";
import { entry } from "../names";
import { boxesOf, linesOf } from "./drawing";
import type { Graph } from "./graph";

interface Props {
  folder: string;
  mapping: Graph;
  /** Shown on the links that leave each output group. */
  counts?: LinkCount[];
  /** By the name of a step. */
  statuses?: Record<string, Box["status"]>;
  onSelect?: (step: string | undefined) => void;
}

/** A mapping to look at and not to change. It fills its parent. */
export function MappingView({ folder, mapping, counts, statuses, onSelect }: Props) {
  const { outline } = useOutline(folder, mapping);
  const [selection, setSelection] = useState(NOTHING);
  const [open, setOpen] = useState<string[]>([]);
  const plain = useMemo(() => boxesOf(mapping.steps, { ...outline, problems: [] }), [mapping, outline]);
  const places = useMemo(() => placed(plain, mapping.links, mapping.layout), [plain, mapping]);
  const boxes = useMemo(() => plain.map((box) => ({ ...box, status: entry(statuses, box.name) })), [plain, statuses]);
  const lines = useMemo(() => linesOf(mapping.links, outline, open, counts), [mapping, outline, open, counts]);
  return (
    <Canvas
      label={`Steps of ${mapping.name}`}
      {...{ boxes, lines, places, selection, open }}
      onToggle={(name) => setOpen((old) => (old.includes(name) ? old.filter((each) => each !== name) : [...old, name]))}
      onSelect={(next) => {
        setSelection(next);
        onSelect?.(next.boxes[0]);
      }}
    />
  );
}
