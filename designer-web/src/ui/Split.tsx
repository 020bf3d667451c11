import { Splitter } from "@mantine/core";
import type { ReactNode } from "react";

interface Props {
  label: string;
  stacked?: boolean;
  /** The first pane's share in percent, or its size such as "240px". */
  first: number | `${number}px`;
  children: [ReactNode, ReactNode];
}

/** Two panes that fill their parent, with a line between them that can be dragged. */
export function Split({ label, stacked, first, children }: Props) {
  const fixed = typeof first === "string";
  return (
    <Splitter
      h="100%"
      orientation={stacked ? "vertical" : "horizontal"}
      lineSize={1}
      handleColor="var(--line)"
      withHandle={false}
      getHandleProps={() => ({ "aria-label": label })}
    >
      <Splitter.Pane defaultSize={first} min={fixed ? "160px" : 12} style={{ overflow: "hidden" }}>
        {children[0]}
      </Splitter.Pane>
      <Splitter.Pane defaultSize={fixed ? 100 : 100 - first} min={12} style={{ overflow: "hidden" }}>
        {children[1]}
      </Splitter.Pane>
    </Splitter>
  );
}
